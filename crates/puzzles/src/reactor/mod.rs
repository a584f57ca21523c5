//! tmp
mod bound;
mod evaluate;
mod format;
mod scene;
pub use scene::scene;
pub use evaluate::{Estimate, Evaluator, Rejection};
mod referee;
mod rules;
mod scenario;
mod simulate;
mod solve;
mod timing;
pub use solve::trial;

pub use bound::bound;
pub use format::{BuiltIn, Fault, ReadError, Save, layout_rows, read_layout, read_scenario};
pub use referee::{Explosion, Outcome, Report, Settling, judge};
pub use rules::{Map, Numbers, Part, PartSet, Reach, Role, Terrain, Upgrade, Upgrades};
pub use scenario::{Illegal, Layout, Scenario, ScenarioError};
pub use timing::Timing;
