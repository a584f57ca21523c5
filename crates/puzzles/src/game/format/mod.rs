//! Rules, maps and layouts as text.

mod built_in;
mod layout;
pub mod planner;
mod rows;
mod rules;

pub use built_in::BuiltIn;
pub use layout::{Layout, LayoutFault, size};
pub use rows::ALTERNATIVE;
pub use rules::Rules;
