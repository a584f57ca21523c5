//! tmp
pub fn knob(name: &str, default: f32) -> f32 { std::env::var(name).ok().map_or(default, |v| v.parse().unwrap()) }
macro_rules! tuning { ($($n:ident = $v:expr),* $(,)?) => {
    #[derive(Clone, Copy, Debug)] pub struct Tuning { $(pub $n: f32),* }
    impl Tuning { pub fn new() -> Self { Self { $($n: knob(stringify!($n), $v as f32)),* } } }
} }
tuning! {
    ticks = 5, push = 0.6, pull = 0.7, budget = 4, heat_step = 1, water_step = 2,
    kappa = 0.95, kappa_end = 0.9, over = 0.0, pool_step = 0.1, supply = 0.1, capacity = 0.0,
    hrise = 1, hfall = 0, wfall = 1, wrise = 0.3, phi = 0.3, gamma = 0.3,
    tries = 60, faulty = 0.3, step = 0.02, hot = 0.35, cold = 0.06, cycles = 1, secs = 2,
    settle = 8, back = 0, p_set = 0.3, p_two = 0.2, p_far = 0.3, beyond = 0.0, spread = 0,
}
