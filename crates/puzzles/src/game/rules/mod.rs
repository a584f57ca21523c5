//! The language of rules files: text → [`document`] → [`model`].

pub mod arithmetic;
pub mod document;
mod entry;
pub mod error;
pub mod file;
pub mod limits;
pub mod model;
pub mod names;
pub mod resolve;
pub mod site;
mod syntax;
