use super::Sport;

/// A single value of a sheet or card. Weapons and levels are lists, and are found apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Field {
    Name,
    Spd,
    Ps,
    Pp,
    Pe,
    Sdc,
    Hp,
    Actions,
    Strike,
    Parry,
    Dodge,
    Damage,
    AutoDodge,
    Unarmed,
    Heavyweight,
    Ropes,
    Turnbuckle,
    Ring,
    Deathjump,
    Dq,
    Pin,
    FatiguePin,
    Cage,
    Agility,
    Power,
}

/// The kind of value that a field takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Text,
    /// A number that is never negative, so a dash before it is only punctuation.
    Count,
    Signed,
    Flag,
    Dice,
    Letter,
}

impl Field {
    /// The field's key in our TOML, its shape, and a line that would set it.
    const fn entry(self) -> (&'static str, Shape, &'static str) {
        match self {
            Field::Name => ("name", Shape::Text, "Name: Flint"),
            Field::Spd => ("spd", Shape::Count, "Speed: 60"),
            Field::Ps => ("ps", Shape::Count, "P.S.: 22"),
            Field::Pp => ("pp", Shape::Count, "P.P.: 20"),
            Field::Pe => ("pe", Shape::Count, "P.E.: 20"),
            Field::Sdc => ("sdc", Shape::Count, "S.D.C.: 250"),
            Field::Hp => ("hp", Shape::Count, "Hit Points: 45"),
            Field::Actions => ("actions", Shape::Count, "Actions: 6"),
            Field::Strike => ("strike", Shape::Signed, "Strike: +3"),
            Field::Parry => ("parry", Shape::Signed, "Parry: +3"),
            Field::Dodge => ("dodge", Shape::Signed, "Dodge: +3"),
            Field::Damage => ("damage", Shape::Signed, "Damage: +7"),
            Field::AutoDodge => ("auto_dodge", Shape::Flag, "Auto dodge: yes"),
            Field::Unarmed => ("unarmed", Shape::Dice, "Unarmed: 1d4"),
            Field::Heavyweight => ("heavyweight", Shape::Flag, "Heavyweight: yes"),
            Field::Ropes => ("ropes", Shape::Letter, "Ropes: B"),
            Field::Turnbuckle => ("turnbuckle", Shape::Letter, "Turnbuckle: B"),
            Field::Ring => ("ring", Shape::Letter, "Ring: B"),
            Field::Deathjump => ("deathjump", Shape::Letter, "Deathjump: B"),
            Field::Dq => ("dq", Shape::Count, "DQ: 5"),
            Field::Pin => ("pin", Shape::Count, "PIN: 6 (3)"),
            Field::FatiguePin => ("fatigue_pin", Shape::Count, "Fatigue PIN: 3"),
            Field::Cage => ("cage", Shape::Count, "Cage: 4"),
            Field::Agility => ("agility", Shape::Signed, "Agility: -1"),
            Field::Power => ("power", Shape::Signed, "Power: +1"),
        }
    }

    pub const fn key(self) -> &'static str {
        self.entry().0
    }

    pub const fn shape(self) -> Shape {
        self.entry().1
    }

    pub const fn example(self) -> &'static str {
        self.entry().2
    }

    pub const fn is_number(self) -> bool {
        matches!(self.shape(), Shape::Count | Shape::Signed)
    }

    pub fn belongs_to(self, sport: Sport) -> bool {
        self == Field::Name || (self >= Field::Ropes) == (sport == Sport::RunningMan)
    }
}
