//! The `census` subcommand.

use super::console::Format;
use super::context::Context;
use super::failure::Failure;
use super::interrupt::{self, Response};
use super::json;
use super::progress::Status;
use crate::census::{Census, CensusError, Progress, Tracker};

pub(super) fn take(context: &Context, verify: bool) -> Result<(), Failure> {
    let (console, board) = (context.console, context.settings.board());
    if !context.settings.is_standard() {
        return Err(Failure::Usage(
            "a census counts from the usual start shape and operations; leave out --factory, --from, --ops and --accept".into(),
        ));
    }
    let write_rows = |rows: &[(&str, u64)]| match console.format {
        Format::Json => Ok(()),
        _ => rows.iter().try_for_each(|(name, count)| console.write(format!("{name}\t{count}\n"))),
    };
    let census = watched(context, |tracker| Census::take(board, tracker))?;
    let mut rows = census.counts();
    write_rows(&rows)?;
    if verify {
        let verified = ("verified", watched(context, |tracker| census.verify(tracker))?);
        write_rows(&[verified])?;
        rows.push(verified);
    }
    if console.format == Format::Json {
        console.write(json::census(board, &rows))?;
    }
    Ok(())
}

/// Runs one part of the census with its progress shown.
fn watched<T>(context: &Context, work: impl FnOnce(&Tracker) -> Result<T, CensusError>) -> Result<T, Failure> {
    let status = Status::new("starting");
    let listener = |Progress { stage, done, total }| {
        status.set(|| match total {
            Some(total) => format!("{stage}: {:.0}%", 100.0 * done as f64 / total.max(1) as f64),
            None => format!("{stage}: {done}"),
        });
    };
    let budget = context.engine.budget(&context.settings);
    interrupt::during(Response::Finish, || work(&Tracker::new(&budget, &listener))).map_err(|error| match error {
        CensusError::Cancelled => Failure::Interrupted,
        CensusError::TooLarge(_) => Failure::Usage(error.to_string()),
        _ => Failure::Input(error.to_string()),
    })
}
