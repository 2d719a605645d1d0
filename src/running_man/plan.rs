//! What each option does. The rules roll a plan, the tactician weighs it and a menu describes it.

use serde::{Deserialize, Serialize};

use super::{
    Attribute, Bout, Cards, Chart, ChoiceOption, Feat, Level, Move, Offense, Pick, Prop, Side,
    Special, Turn, tables,
};

/// The chance that 2d6 come to `number` or less.
pub fn chance(number: i16) -> f64 {
    const WAYS: [f64; 12] = [0., 1., 3., 6., 10., 15., 21., 26., 30., 33., 35., 36.];
    WAYS[number.clamp(1, 12) as usize - 1] / 36.0
}

/// A number to roll at or under on 2d6.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Target {
    pub base: i16,
    pub modifier: i8,
}

impl Target {
    pub const fn number(self) -> i16 {
        self.base.saturating_add(self.modifier as i16)
    }

    pub fn chance(self) -> f64 {
        chance(self.number())
    }
}

/// What a wrestler does to his opponent, or gains for himself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// A numbered move.
    Move(Level),
    /// A card's move, with its marks.
    Marked(Move),
    /// The opponent rolls the chart.
    Chart(Chart),
    /// The opponent's rating rises, then he rolls level 3 defense.
    Wound(u8),
    /// The opponent's rating rises, and the attack goes on at level 3.
    Stun(u8),
    /// The opponent makes a pin roll at this bonus.
    Pin(u8),
    /// A d6 on the Torture Chamber's devices.
    Device,
    /// This and the next three leave him attacking again at the same level.
    TakeWeapon,
    TakeProp(Prop),
    /// A toy, or one of the Four Weapons, at random.
    Draw,
    KnockToy,
    Decline,
    /// The opponent attacks at this level.
    Stay(Level),
    /// He rolls the ring chart as its victim.
    Leave,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    /// A roll that must come first. If it fails, the opponent attacks at level 2.
    pub attempt: Option<(Feat, Target)>,
    pub effect: Effect,
}

impl Plan {
    const fn sure(effect: Effect) -> Plan {
        Plan { attempt: None, effect }
    }
}

impl Bout {
    /// What an option of the present choice does, if it is open.
    pub fn plan(&self, cards: Cards<'_>, pick: Pick) -> Option<Plan> {
        match (self.turn, pick) {
            _ if !self.picks(cards).contains(pick) => None,
            (Turn::Entry { side, slot, .. }, _) => {
                self.plan_on(side, *slot.of(cards[side as usize].offense()), pick)
            }
            (Turn::Retreat { level, .. }, Pick::Stay) => Some(Plan::sure(Effect::Stay(level))),
            _ => Some(Plan::sure(Effect::Leave)),
        }
    }

    /// What `pick` does, given that it is among `picks_on` for this entry.
    #[inline]
    pub fn plan_on(&self, side: Side, entry: Offense, pick: Pick) -> Option<Plan> {
        use Attribute::{Agility, Power};
        let foe = self.corner(side.other());
        let attempt = |feat: Feat, base: u8, against: Option<Attribute>, effect: Effect| {
            let modifier = against.map_or(0, |attribute| foe.attribute(attribute));
            Plan { attempt: Some((feat, Target { base: base.into(), modifier })), effect }
        };
        let fetch = |against: Attribute, prop: Prop| {
            attempt(Feat::Fetch, 7, Some(against), Effect::TakeProp(prop))
        };
        Some(match (pick, entry) {
            (Pick::Weapon, _) => Plan::sure(Effect::Wound(self.weapon?.weapon.item().bonus)),
            (Pick::Grab, _) => {
                attempt(Feat::Grab(self.weapon?.weapon), 6, Some(Power), Effect::TakeWeapon)
            }
            (Pick::Use, _) => Plan::sure(match self.corner(side).prop? {
                Prop::Rod => Effect::Stun(Prop::Rod.item().bonus),
                prop => Effect::Pin(prop.item().bonus),
            }),
            (Pick::Steal, _) => {
                attempt(Feat::Steal(foe.prop?), 6, Some(Power), Effect::TakeProp(foe.prop?))
            }
            (Pick::Knock, _) => attempt(Feat::Knock(foe.prop?), 6, Some(Power), Effect::KnockToy),
            (Pick::Fetch, _) => match self.special {
                Special::Knuckles => fetch(Agility, Prop::Knuckles),
                Special::StunRod => fetch(Power, Prop::Rod),
                _ => attempt(Feat::Fetch, 8, None, Effect::Draw),
            },
            (Pick::Lift, _) => Plan::sure(Effect::TakeProp(Prop::Dropped(self.floor?))),
            (Pick::Choke, _) => attempt(Feat::Choke, 7, Some(Power), Effect::Wound(1)),
            (Pick::Cover, _) => attempt(Feat::Cover, 7, Some(Agility), Effect::Pin(0)),
            (Pick::Device, _) => Plan::sure(Effect::Device),
            (Pick::Gravel, _) => Plan::sure(Effect::Move(Level::Three)),
            (Pick::Decline, _) => Plan::sure(Effect::Decline),
            (Pick::Accept, Offense::Move(marked)) => Plan::sure(Effect::Marked(marked)),
            (Pick::Accept, Offense::Chart { chart, .. }) => Plan::sure(Effect::Chart(chart)),
            (Pick::First | Pick::Second, Offense::Choice(choice)) => {
                let second = pick == Pick::Second;
                match tables().choice(choice)[usize::from(second)] {
                    ChoiceOption::Chart(chart) => Plan::sure(Effect::Chart(chart)),
                    ChoiceOption::Move { base, against, level, .. } => {
                        let feat = Feat::Option { choice, second };
                        attempt(feat, base, Some(against), Effect::Move(level))
                    }
                }
            }
            (Pick::Accept | Pick::First | Pick::Second | Pick::Stay | Pick::Leave, _) => {
                return None;
            }
        })
    }
}
