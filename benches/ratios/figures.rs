//! Clocks, averages, and the way that a figure is printed.

use std::fs;
use std::time::{Instant, SystemTime};

use bevy::prelude::Result;

/// Milliseconds on a clock that all processes share.
pub fn now() -> f64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64() * 1e3
}

/// The result, and the milliseconds that it took.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (std::hint::black_box(work()), start.elapsed().as_secs_f64() * 1e3)
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(f64::NAN)
}

pub fn worst(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().fold(f64::NAN, f64::max)
}

pub fn print_ratio(what: &str, [ours, beside]: [f64; 2], unit: &str) {
    println!("{what:<58} {:>6.2} times  ({ours:.2} {unit} beside {beside:.2})", ours / beside);
}

/// Milliseconds of all the threads of a process. Linux counts them in hundredths of a second.
pub fn processor_time(process: u32) -> Result<f64> {
    let stat = fs::read_to_string(format!("/proc/{process}/stat"))?;
    let after_name = stat.rsplit(')').next().unwrap_or_default();
    let ticks = after_name.split_whitespace().skip(11).take(2).map(str::parse::<f64>);
    Ok(10.0 * ticks.sum::<Result<f64, _>>()?)
}

/// The most megabytes that a process has had resident.
pub fn peak_memory(process: u32) -> Result<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status"))?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).ok_or("no peak memory is reported")?;
    Ok(line.trim_end_matches("kB").trim().parse::<f64>()? / 1024.0)
}
