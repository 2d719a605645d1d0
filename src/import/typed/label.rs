//! The words that people use for each field.

use crate::import::field::Field;
use crate::race::Grip;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    Field(Field),
    /// A list of weapons, which may be of either grip.
    Weapons(Option<Grip>),
    /// Something that the games do not use. Knowing it keeps its number from being taken for ours.
    Other,
    /// The same, but its owner may expect it to count, so he is told that it does not.
    LookAlike,
}

impl Label {
    pub fn field(self) -> Option<Field> {
        if let Label::Field(field) = self { Some(field) } else { None }
    }
}

/// The longest label, in words.
pub const MOST_WORDS: usize = 5;

/// Looks up words run together in lower case, so that "P. S.", "Hit-Points" and `auto_dodge` match.
pub fn find(squeezed: &str) -> Option<Label> {
    let field = match squeezed {
        "name" | "charactername" | "charname" | "character" | "runner" | "runnername" | "racer"
        | "racername" | "wrestler" | "wrestlername" | "ringname" | "pcname" | "charactersname" => {
            Field::Name
        }
        "spd" | "speed" | "runningspeed" | "runspeed" => Field::Spd,
        "ps" | "strength" | "str" | "physicalstrength" => Field::Ps,
        "pp" | "prowess" | "physicalprowess" => Field::Pp,
        "pe" | "endurance" | "physicalendurance" => Field::Pe,
        "sdc" | "structuraldamagecapacity" | "toughness" => Field::Sdc,
        "hp" | "hps" | "hitpoints" | "hitpoint" | "hitpts" | "health" => Field::Hp,
        "actions"
        | "action"
        | "attacks"
        | "attack"
        | "apm"
        | "numberofattacks"
        | "noofattacks"
        | "numberofactions"
        | "attacksperround"
        | "actionsperround"
        | "attackspermelee"
        | "actionspermelee"
        | "attackspermeleeround"
        | "actionspermeleeround"
        | "atks" => Field::Actions,
        "strike" | "strikes" | "tohit" | "attackbonus" => Field::Strike,
        "parry" | "parries" => Field::Parry,
        "dodge" | "dodges" => Field::Dodge,
        "damage" | "dmg" | "dam" | "psbonus" | "strengthbonus" | "psdamage" | "sdcdamage" => {
            Field::Damage
        }
        "autododge"
        | "automaticdodge"
        | "autododges"
        | "autododgebonus"
        | "automaticdodgebonus" => Field::AutoDodge,
        "unarmed" | "punch" | "unarmeddamage" | "punchdamage" | "fullstrengthpunch" => {
            Field::Unarmed
        }
        "heavyweight" | "titan" | "titansized" => Field::Heavyweight,
        "ropes" | "intotheropes" => Field::Ropes,
        "turnbuckle" | "turnbuckles" | "intotheturnbuckle" => Field::Turnbuckle,
        "ring" | "outofthering" | "outofring" => Field::Ring,
        "deathjump" => Field::Deathjump,
        "dq" | "disqualification" => Field::Dq,
        "pin" => Field::Pin,
        "fatiguepin" | "fatigue" | "pinfatigue" => Field::FatiguePin,
        "cage" => Field::Cage,
        "agility" | "agl" | "agi" | "ag" => Field::Agility,
        "power" | "pwr" | "pw" => Field::Power,
        _ => return find_other(squeezed),
    };
    Some(Label::Field(field))
}

fn find_other(squeezed: &str) -> Option<Label> {
    Some(match squeezed {
        "weapons" | "weapon" | "armedwith" | "carries" | "wields" => Label::Weapons(None),
        "handweapon" | "handweapons" | "meleeweapon" | "meleeweapons" => {
            Label::Weapons(Some(Grip::Hand))
        }
        "thrown" | "thrownweapon" | "thrownweapons" | "throwingweapon" | "throwingweapons" => {
            Label::Weapons(Some(Grip::Thrown))
        }
        "mdc" | "md" | "megadamage" | "kick" | "kickdamage" | "powerpunch" | "restrainedpunch"
        | "weapondamage" | "weapondice" | "equipment" | "gear" | "dex" | "dexterity" | "con"
        | "constitution" => Label::LookAlike,
        "iq"
        | "me"
        | "ma"
        | "pb"
        | "ppe"
        | "isp"
        | "chi"
        | "ar"
        | "hf"
        | "horrorfactor"
        | "mentalendurance"
        | "mentalaffinity"
        | "physicalbeauty"
        | "initiative"
        | "init"
        | "perception"
        | "roll"
        | "rollwithpunch"
        | "rollwithimpact"
        | "rollwithfall"
        | "pullpunch"
        | "disarm"
        | "entangle"
        | "criticalstrike"
        | "level"
        | "xp"
        | "xplevel"
        | "experience"
        | "age"
        | "height"
        | "weight"
        | "sex"
        | "gender"
        | "race"
        | "alignment"
        | "occ"
        | "rcc"
        | "class"
        | "player"
        | "playername"
        | "playersname"
        | "realname"
        | "truename"
        | "alias"
        | "nickname"
        | "notes"
        | "weaponproficiencies"
        | "skills" => Label::Other,
        _ => return None,
    })
}

/// The label that a whole key or cell spells, whatever its case and punctuation.
pub fn label_named(text: &str) -> Option<Label> {
    let letters = text.chars().filter(|c| c.is_alphanumeric());
    find(&letters.take(40).collect::<String>().to_lowercase())
}

pub fn field_named(text: &str) -> Option<Field> {
    label_named(text)?.field()
}

/// A word one slip away from a label.
pub fn is_misspelt(word: &str) -> bool {
    let labels = "speed strength prowess endurance attacks actions strike parry dodge damage \
                  unarmed agility weapons heavyweight";
    (4..=12).contains(&word.len())
        && labels.split(' ').any(|label| {
            label.len().abs_diff(word.len()) <= 1 && strsim::osa_distance(label, word) == 1
        })
}

/// Words beside a label that leave its meaning as it is.
#[rustfmt::skip]
pub fn is_filler(word: &str) -> bool {
    matches!(
        word,
        "a" | "an" | "the" | "his" | "her" | "their" | "its" | "my" | "has" | "have" | "is" | "are"
            | "gets" | "of" | "at" | "to" | "bonus" | "bonuses" | "modifier" | "mod" | "total"
            | "final" | "max" | "maximum" | "score" | "rating" | "chart" | "attribute"
            | "attributes" | "stats" | "combat" | "melee" | "per" | "round" | "hand" | "hth"
            | "physical" | "personal" | "natural" | "supernatural" | "augmented" | "robotic"
            | "points" | "running" | "number"
    )
}

/// Whether a word only carries a sentence on, or is no word at all.
pub fn is_connective(word: &str) -> bool {
    is_filler(word) || matches!(word, "" | "and" | "with" | "but" | "plus" | "also")
}

/// Words that tie a number to some weapon, armour or circumstance.
#[rustfmt::skip]
pub fn is_condition(word: &str) -> bool {
    matches!(
        word.strip_suffix('s').unwrap_or(word),
        "wp" | "rifle" | "pistol" | "gun" | "handgun" | "firearm" | "bow" | "ranged" | "aimed"
            | "burst" | "laser" | "energy" | "sword" | "knife" | "knive" | "blade" | "blunt"
            | "shield" | "armor" | "armour" | "helmet" | "vehicle" | "bike" | "horse" | "mount"
            | "mounted" | "flying" | "flight" | "fly" | "swimming" | "swim" | "underwater"
            | "climbing" | "digging" | "psionic" | "magic" | "spell" | "critical" | "automatic"
            | "extra" | "additional" | "current"
    )
}

/// Skills that give bonuses, by the last word of their names.
#[rustfmt::skip]
pub fn is_skill(word: &str) -> bool {
    matches!(
        word,
        "boxing" | "kickboxing" | "wrestling" | "acrobatics" | "gymnastics" | "athletics"
            | "aerobics" | "fencing" | "bodybuilding" | "building" | "weightlifting" | "arts"
    )
}

/// Headings of text about the character's life.
#[rustfmt::skip]
pub fn is_story(word: &str) -> bool {
    matches!(
        word,
        "bio" | "biography" | "background" | "backstory" | "history" | "story" | "origin"
            | "origins" | "lore" | "personality" | "disposition" | "appearance" | "quote"
    )
}

/// Verbs that make the number after them an event: "survived 12 attacks".
#[rustfmt::skip]
pub fn is_past_deed(word: &str) -> bool {
    matches!(
        word,
        "survived" | "lost" | "took" | "suffered" | "dealt" | "endured" | "healed" | "dodged"
            | "parried" | "blocked" | "escaped" | "repelled" | "led"
    )
}

/// Common weapons that are not stock, and verbs that bring one in.
#[rustfmt::skip]
pub fn suggests_weapon(word: &str) -> bool {
    matches!(
        word.strip_suffix('s').unwrap_or(word),
        "wielding" | "brandishe" | "katana" | "axe" | "hatchet" | "machete" | "dagger" | "spear"
            | "mace" | "hammer" | "staff" | "whip" | "chain" | "flail" | "crowbar" | "bat"
            | "nunchaku" | "nunchuck" | "sabre" | "saber" | "rapier" | "scythe" | "javelin"
            | "boomerang" | "chainsaw" | "baton"
    )
}

/// Words that open a condition after a number: "+9 to strike with rifles".
#[rustfmt::skip]
pub fn opens_condition(word: &str) -> bool {
    matches!(
        word,
        "with" | "w" | "when" | "while" | "if" | "vs" | "versus" | "against" | "using" | "only"
            | "in" | "on" | "from" | "for" | "during" | "unless"
    )
}

#[rustfmt::skip]
pub fn is_unit(word: &str) -> bool {
    matches!(
        word,
        "mph" | "kph" | "kmh" | "km" | "m" | "ft" | "feet" | "yards" | "miles" | "meters"
            | "metres" | "lb" | "lbs" | "pounds" | "kg" | "tons"
    )
}

pub fn is_negation(word: &str) -> bool {
    // "t" is what is left of "can't" and "doesn't".
    matches!(word, "no" | "not" | "non" | "never" | "without" | "lacks" | "cannot" | "t")
}

pub fn spelled_number(word: &str) -> Option<i64> {
    let words = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen \
                 fifteen sixteen seventeen eighteen nineteen twenty";
    words.split(' ').zip(1..).find(|(spelling, _)| *spelling == word).map(|(_, number)| number)
}
