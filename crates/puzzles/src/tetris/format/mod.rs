//! Records and piece sequences as text.

mod pieces;
mod record;
mod submission;
mod weights;

pub use pieces::{PiecesError, read_pieces};
pub use record::{InvalidRecord, Record, Rule, unwrap_record};
pub use submission::{Submission, Warning};
pub use weights::WeightsError;
