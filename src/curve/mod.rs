//! Response curves, and the XML files that designers keep them in.

mod draft;
mod edit;
mod element;
mod entry;
mod file;
mod numbers;
pub mod plot;
mod repair;
mod response;
mod xml;

pub use draft::Draft;
pub use entry::{Entry, Value, name_key, same_name};
pub use file::CurveFile;
pub use response::{CurveError, Interpolation, ResponseCurve};
