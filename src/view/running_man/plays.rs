//! One sentence for each thing that happens within a bout.

use super::commentary::Voice;
use super::{Cast, attribute_name, rating_name};
use crate::basics::Seat;
use crate::running_man::{
    Attribute, Call, Card, Chart, ChartResult, ChoiceOption, Defense, Feat, Move, Offense, Pick,
    Play, RUNNER, Role, Roll, Slot, Special, tables,
};
use crate::view::text::{counted, escape, signed};

/// A finisher with one of these in its name is a hold, and ends in a submission.
const HOLDS: &str = "lock leglock armlock headlock anklelock hold clutch stretch crab sleeper \
                     choke vice vise bar armbar crossface claw nelson";

fn is_hold(name: &str) -> bool {
    let name = name.to_lowercase();
    let mut words = name.split(|c: char| !c.is_alphabetic());
    words.any(|word| HOLDS.split(' ').any(|hold| hold == word))
}

fn chart_key(chart: Chart) -> &'static str {
    ["ropes", "turnbuckle", "ring", "deathjump"][chart as usize]
}

fn two_dice([first, second]: [u8; 2]) -> String {
    format!("🎲{first}+{second} = {}", u16::from(first) + u16::from(second))
}

/// "🎲4+5 = 9 > 7+1".
fn against(roll: Roll) -> String {
    let modifier =
        if roll.target.modifier == 0 { String::new() } else { signed(roll.target.modifier) };
    let sign = if roll.is_under() { '≤' } else { '>' };
    format!("{} {sign} {}{modifier}", two_dice(roll.dice), roll.target.base)
}

fn compared(attribute: Attribute, [own, other]: [i8; 2]) -> String {
    format!("{} {} against {}", attribute_name(attribute), signed(own), signed(other))
}

/// A play and the two wrestlers in it.
pub(super) struct Moment<'a> {
    pub cast: Cast<'a>,
    pub special: Special,
    pub seat: Seat,
    pub foe: Seat,
    pub voice: Voice,
    /// Whether the sentence before was about the same wrestler.
    pub just_named: bool,
}

impl Moment<'_> {
    /// Nothing, where the next play tells this one too.
    pub fn sentence(&self, play: Play) -> Option<String> {
        let voice = &self.voice;
        let die = |face: u8| format!("🎲{face}");
        Some(match play {
            Play::Opening([own, other]) => {
                let key = if own == other { "opening_tie" } else { "opening" };
                voice.rolled(key, "", &format!("🎲{own} against 🎲{other}"))
            }
            Play::Ambush => voice.say("ambush", ""),
            Play::Tag(slot) | Play::Offense(slot) => self.offense(self.card()?, slot),
            Play::Took { slot, pick } => self.took(self.card()?, slot, pick)?,
            Play::Retreat { leaves } => voice.say(if leaves { "leave" } else { "stay" }, ""),
            Play::Attempt { feat, roll } => self.attempt(feat, roll),
            Play::Needs { attribute, values } => {
                let outcome = if values[0] <= values[1] { "met" } else { "missed" };
                let key = format!("{}_{outcome}", attribute_name(attribute).to_lowercase());
                voice.rolled(&key, "", &compared(attribute, values))
            }
            Play::Defense(slot) => {
                let key = match slot.of(self.card()?.profile().defense()) {
                    Defense::Takes { hurt, .. } => hurt.word(),
                    Defense::Reversal(_) => "reversal",
                    Defense::Pin => "pin",
                };
                voice.rolled(key, "", &format!("def {} 🎲{}", slot.level, slot.face))
            }
            Play::Thrown { chart, letter, dice, result } => {
                let dice = format!("{} {letter} {}", chart_key(chart), two_dice(dice));
                voice.rolled(&thrown_key(result), "", &dice)
            }
            Play::Hazard(chart) => voice.say(&format!("hazard_{}", chart_key(chart)), ""),
            Play::BetterAttribute { attribute, values } => {
                voice.rolled("better", "", &compared(attribute, values))
            }
            Play::BetterLetter([own, other]) => {
                voice.rolled("better", "", &format!("{own} against {other}"))
            }
            Play::Coin(face) => voice.rolled("coin", "", &format!("coin 🎲{face}")),
            Play::Pole([first, second]) => {
                let key = if first == second { "pole_saves" } else { "pole_cleared" };
                voice.rolled(key, "", &format!("🎲{first} and 🎲{second}"))
            }
            Play::Range { roll, inside } => {
                voice.rolled(if inside { "range_inside" } else { "range_outside" }, "", &die(roll))
            }
            Play::ToyFinisher(toy) => {
                let bonus = format!("+{}, doubled", toy.item().bonus);
                voice.rolled("toy_finisher", &toy.item().name, &bonus)
            }
            Play::Call { call, roll, finisher } => self.call(call, roll, finisher),
            Play::Unseen(Call::Pin) => voice.say("unseen_pin", ""),
            Play::Unseen(Call::Disqualification) => voice.say("unseen_foul", ""),
            Play::Unseen(Call::CountOut) => voice.say("unseen_count", ""),
            Play::Waived(Call::CountOut) => voice.say("waived_count", ""),
            Play::Waived(_) => voice.say("waived_foul", ""),
            Play::Current => voice.say("current", ""),
            Play::Raised { by, to } => {
                let from = to.0.saturating_sub(by.into());
                let whose =
                    if self.just_named { String::new() } else { format!("{}: ", voice.subject) };
                format!("{whose}{} {from} → **{to}**.", rating_name(self.special))
            }
            Play::RefereeDown(dice) => {
                let moves = counted(u16::from(dice[0]) + u16::from(dice[1]), "move");
                voice.rolled("referee_down", &moves, &two_dice(dice))
            }
            Play::RefereeUp => voice.say("referee_up", ""),
            Play::Fall([own, other]) => voice.say("fall", &format!("{own}–{other}")),
            Play::WeaponHit(weapon) => voice.say("weapon_hit", &weapon.item().name),
            Play::Holds { prop, lot } => {
                let lot =
                    lot.map(|(sides, face)| format!("d{sides} 🎲{face}, ")).unwrap_or_default();
                voice.rolled("holds", &prop.item().name, &format!("{lot}+{}", prop.item().bonus))
            }
            Play::Uses(prop) => voice.say("uses", &prop.item().name),
            Play::Device(face) => {
                let device = tables().device(face);
                let key = if device.bonus == 0 { "backfire" } else { "device" };
                voice.rolled(key, &device.name, &die(face))
            }
        })
    }

    fn card(&self) -> Option<&Card> {
        self.cast.card(self.seat)
    }

    /// A chart that the match changes never gets as far as the place that it names.
    fn throw_key(&self, chart: Chart) -> &'static str {
        if self.special.hazard(chart).is_some() { "charge" } else { chart_key(chart) }
    }

    fn offense(&self, card: &Card, slot: Slot) -> String {
        let entry = *slot.of(card.profile().offense());
        let key = match entry {
            Offense::Move(Move { foul: Some(_), .. }) => "move_foul",
            Offense::Move(Move { needs: Some(_), .. }) => "move_uncertain",
            Offense::Move(Move { level, .. }) => ["move1", "move2", "move3"][level as usize],
            Offense::Chart { chart, optional: false } => self.throw_key(chart),
            Offense::Chart { optional: true, .. } => "optional",
            Offense::Choice(_) => "choice",
            Offense::Finisher { .. } | Offense::RangedFinisher { .. } => "finisher",
            Offense::Tag => "tag",
        };
        let printed = match entry {
            Offense::Choice(choice) => format!(": ch {}", choice.letter()),
            Offense::Chart { chart, optional: true } => format!(": {}", chart.title()),
            Offense::RangedFinisher { low, high } => format!(", hits on {low}–{high}"),
            _ => String::new(),
        };
        let dice = format!("off {} 🎲{}{printed}", slot.level, slot.face);
        self.voice.rolled(key, &escape(card.move_name(slot)), &dice)
    }

    fn took(&self, card: &Card, slot: Slot, pick: Pick) -> Option<String> {
        let key = match (pick, *slot.of(card.profile().offense())) {
            (Pick::Accept, Offense::Chart { chart, .. }) => self.throw_key(chart),
            (Pick::Accept, _) => "accept",
            (Pick::Decline, _) => "decline",
            (Pick::Gravel, _) => "gravel",
            (Pick::First | Pick::Second, Offense::Choice(choice)) => {
                match tables().choice(choice)[usize::from(pick == Pick::Second)] {
                    ChoiceOption::Chart(chart) => self.throw_key(chart),
                    ChoiceOption::Move { .. } => return None,
                }
            }
            _ => return None,
        };
        Some(self.voice.say(key, &escape(card.move_name(slot))))
    }

    fn attempt(&self, feat: Feat, roll: Roll) -> String {
        let (works, fails, it) = match feat {
            Feat::Option { choice, second } => {
                let name = match &tables().choice(choice)[usize::from(second)] {
                    ChoiceOption::Move { name, .. } => name,
                    ChoiceOption::Chart(chart) => chart.title(),
                };
                ("option_works", "option_fails", name)
            }
            Feat::Grab(weapon) => {
                let works = if self.seat == RUNNER { "grab_works" } else { "regain_works" };
                (works, "grab_fails", weapon.item().name.as_str())
            }
            Feat::Fetch => ("fetch_works", "fetch_fails", ""),
            Feat::Steal(prop) => ("steal_works", "grab_fails", prop.item().name.as_str()),
            Feat::Knock(toy) => ("knock_works", "grab_fails", toy.item().name.as_str()),
            Feat::Choke => ("choke_works", "choke_fails", ""),
            Feat::Cover => ("cover_works", "cover_fails", ""),
            Feat::Catch(weapon) => ("catch_works", "catch_fails", weapon.item().name.as_str()),
        };
        let drop = match feat {
            Feat::Catch(weapon) => format!("d10 🎲{}, +{}; ", weapon.0, weapon.item().bonus),
            _ => String::new(),
        };
        self.voice.rolled(if roll.is_under() { works } else { fails }, it, &(drop + &against(roll)))
    }

    fn call(&self, call: Call, roll: Roll, finisher: Option<Slot>) -> String {
        let hold = finisher.zip(self.cast.card(self.foe));
        let hold = hold.is_some_and(|(slot, card)| is_hold(card.move_name(slot)));
        let narrow =
            Roll { dice: [roll.dice[0].saturating_sub(1), roll.dice[1]], ..roll }.is_under();
        let key = match (call, roll.is_under()) {
            (Call::Pin, true) if hold => "submitted",
            (Call::Pin, true) => "pinned",
            (Call::Pin, false) if hold => "hold_broken",
            (Call::Pin, false) if narrow => "near_fall",
            (Call::Pin, false) => "kickout",
            (Call::Disqualification, true) => "disqualified",
            (Call::Disqualification, false) => "warned",
            (Call::CountOut, true) => "counted_out",
            (Call::CountOut, false) => "beats_count",
        };
        self.voice.rolled(key, "", &against(roll))
    }
}

fn thrown_key(result: ChartResult) -> String {
    let of = |role: Role, what: &str| {
        format!("{}_{what}", if role == Role::Victim { "victim" } else { "thrower" })
    };
    match result {
        ChartResult::Attacks(role, _) => of(role, "attacks"),
        ChartResult::Pin(role) => of(role, "pinned"),
        ChartResult::Foul(role) => of(role, "fouls"),
        ChartResult::Chart(_, chart) => format!("again_{}", chart_key(chart)),
        ChartResult::ThrowerDefends => of(Role::Thrower, "defends"),
        ChartResult::BetterAttribute(..) | ChartResult::BetterLetter => "collision".to_owned(),
        ChartResult::Brawl => "brawl".to_owned(),
        ChartResult::CountOut => "count_out".to_owned(),
        ChartResult::RefereeDown => "referee_hit".to_owned(),
    }
}
