//! Response curves, and the XML files that designers keep them in.

mod element;
mod file;
mod numbers;
mod repair;
mod response;
mod xml;

pub use file::{CurveFile, Entry, Value, name_key, same_name};
pub use response::{CurveError, Interpolation, ResponseCurve};
