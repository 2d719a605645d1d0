//! The rules of Murderthon.

mod sheet;

pub use sheet::{
    Assumed, Grip, MAX_ACTIONS, MAX_SPEED, MAX_THROWN, MAX_TOUGHNESS, STOCK_WEAPONS, Sheet,
    SheetDraft, SheetError, Stats, StockWeapon, Weapon, WeaponDraft, WeaponStats,
};
