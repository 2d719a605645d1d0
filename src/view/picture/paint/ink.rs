//! The one palette that every picture shares.

use std::sync::{LazyLock, OnceLock};

/// A flat colour, as its index in the palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ink(u8);

type Rgb = [u8; 3];

const INKS: [u32; 22] = [
    0x0B0F1A, 0x171E2E, 0x232D43, 0x46536F, 0xA9B4CA, 0xFFFFFF, 0xFFCE3A, 0xE0283C, 0x3DD68C,
    0x8C3A2B, 0xB5624E, 0x14402F, // The rest are the bibs.
    0xFF6B6B, 0x4FB3FF, 0xFFE066, 0x5FE08B, 0xCB9BFF, 0xFFA040, 0x52EBE0, 0xFF9AD5, 0xC4F04D,
    0xE8ECF4,
];
const FIRST_BIB: usize = 12;

/// An edge pixel is covered by 0 to this many parts. More would only make the files larger.
pub const FULL: u8 = 4;

/// The palette index that results from each coverage of one ink, over each palette index.
type Blends = [[u8; 256]; FULL as usize + 1];

impl Ink {
    pub const NIGHT: Ink = Ink(0);
    pub const PANEL: Ink = Ink(1);
    pub const RAISED: Ink = Ink(2);
    pub const RULE: Ink = Ink(3);
    pub const MUTED: Ink = Ink(4);
    pub const WHITE: Ink = Ink(5);
    pub const GOLD: Ink = Ink(6);
    pub const RED: Ink = Ink(7);
    pub const GREEN: Ink = Ink(8);
    pub const TRACK: Ink = Ink(9);
    pub const LANE: Ink = Ink(10);
    pub const TURF: Ink = Ink(11);
    pub const ROSE: Ink = Ink::bib(0);
    pub const SKY: Ink = Ink::bib(1);
    pub const AMBER: Ink = Ink::bib(5);

    /// Ten colours, all light enough to carry a dark number.
    pub const fn bib(index: usize) -> Ink {
        Ink((FIRST_BIB + index % (INKS.len() - FIRST_BIB)) as u8)
    }

    pub fn rgb(self) -> Rgb {
        let [_, red, green, blue] = INKS[usize::from(self.0)].to_be_bytes();
        [red, green, blue]
    }

    pub(super) fn index(self) -> u8 {
        self.0
    }

    pub(super) fn blends(self) -> &'static Blends {
        static BLENDS: [OnceLock<Blends>; INKS.len()] = [const { OnceLock::new() }; INKS.len()];
        BLENDS[usize::from(self.0)].get_or_init(|| {
            let mut blends = [[self.0; 256]; FULL as usize + 1];
            for (index, &under) in PALETTE.iter().enumerate() {
                blends[0][index] = index as u8;
                for parts in 1..FULL {
                    blends[usize::from(parts)][index] = nearest(mix(under, self.rgb(), parts));
                }
            }
            blends
        })
    }
}

/// The inks, then the shades that smooth their edges against the usual grounds.
pub static PALETTE: LazyLock<Vec<Rgb>> = LazyLock::new(|| {
    let inks = (0..INKS.len() as u8).map(|index| Ink(index).rgb());
    let mut palette: Vec<Rgb> = inks.clone().collect();
    for ground in [Ink::PANEL, Ink::TRACK, Ink::WHITE] {
        for parts in 1..FULL {
            palette.extend(inks.clone().map(|ink| mix(ground.rgb(), ink, parts)));
        }
    }
    palette
});

fn mix(under: Rgb, over: Rgb, parts: u8) -> Rgb {
    let weigh = |channel: u8, parts: u8| u16::from(channel) * u16::from(parts);
    [0, 1, 2]
        .map(|c| ((weigh(under[c], FULL - parts) + weigh(over[c], parts)) / u16::from(FULL)) as u8)
}

fn nearest(wanted: Rgb) -> u8 {
    let error = |have: u8, want: u8| u32::from(have.abs_diff(want)).pow(2);
    let ranked = PALETTE.iter().zip(0..).map(|(have, index): (&Rgb, u32)| {
        (error(have[0], wanted[0]) + error(have[1], wanted[1]) + error(have[2], wanted[2])) << 8
            | index
    });
    ranked.min().unwrap_or(0) as u8
}
