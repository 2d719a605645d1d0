//! Eight outcomes worked out at once. Only exact operations are used, so every platform agrees.

pub use wide::f32x8 as Lanes;

#[inline]
pub fn within(x: Lanes, least: f32, most: f32) -> Lanes {
    x.fast_max(Lanes::splat(least)).fast_min(Lanes::splat(most))
}

/// Close to e^−x, but quicker. It stops short of subnormal floats.
#[inline]
pub fn fade(x: Lanes) -> Lanes {
    odds(-x.fast_max(Lanes::ZERO))
}

/// [`fade`] for one number.
#[inline]
pub fn fade_one(x: f32) -> f32 {
    let root = 1.0 / (1.0 + x.clamp(0.0, 100.0) * 0.125);
    (root * root * (root * root)) * (root * root * (root * root))
}

/// Close to e^x, on either side of zero.
#[inline]
pub fn odds(log_odds: Lanes) -> Lanes {
    let root = (1.0 + within(log_odds, 0.0, 100.0) * 0.125)
        / (1.0 - within(log_odds, -100.0, 0.0) * 0.125);
    let square = root * root;
    (square * square) * (square * square)
}

/// `reduce_add` may add in any order.
#[inline]
pub fn sum(x: Lanes) -> f32 {
    let [a, b, c, d, e, f, g, h] = x.to_array();
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}
