//! `check --prove`: a search for each lower bound that a file states.

use super::console::{Format, Label};
use super::context::Context;
use super::failure::Failure;
use super::interrupt::{self, Response};
use super::{files, json, progress, style};
use crate::engine::{Claim, Proof};
use crate::lang::{Checked, Stated};
use crate::recipe::Recipe;
use crate::render::{self, Names};
use crate::text::{counted, strings};
use serde_json::{Value, json};
use std::path::Path;
use std::rc::Rc;

/// A claim that was not refuted, and how far its proof came.
pub(super) struct Attempt {
    line: usize,
    claim: Claim,
    proof: Proof,
}

/// Each claim gets the whole budget. One that is refuted fails the file, and the shorter recipe is printed.
pub(super) fn all(context: &Context, path: &Path, name: Option<&str>, file: &Checked) -> Result<Vec<Attempt>, Failure> {
    let Context { console, engine, settings, .. } = context;
    let mut attempts = Vec::new();
    for &Stated { line, ref claim, .. } in &file.headers {
        if claim.lower_bound == 0 && claim.length > 0 {
            continue;
        }
        let prove = || claim.prove(engine, settings, progress::of_search(settings));
        let proof = interrupt::during(Response::Finish, prove);
        if let Some(shorter) = &proof.refutation {
            let length = shorter.solution().map_or(0, |solution| solution.length());
            let (claimed, found) = (counted(claim.lower_bound, "step"), counted(length, "step"));
            let fault = format!("the header is false: it claims at least {claimed}, and there is a recipe of {found}");
            console.write(match console.format {
                Format::Json => json::of_file(name, json::refuted(line, &fault, shorter)),
                _ => render::text(shorter, &Names::default()),
            })?;
            return Err(files::fault(path, Some(line), fault));
        }
        attempts.push(Attempt { line, claim: claim.clone(), proof });
        if engine.cancel.is_raised() {
            break;
        }
    }
    if attempts.is_empty() {
        console.note(&format!("{} states no lower bound of a recipe, so there is none to prove", files::name(path)));
    }
    Ok(attempts)
}

impl Attempt {
    pub(super) fn is_proven(&self) -> bool {
        self.proof.lower_bound >= self.claim.lower_bound
    }

    pub(super) fn label(&self) -> Label {
        if self.is_proven() { ("proven", style::GOOD) } else { ("not proven", style::WARNING) }
    }

    pub(super) fn text(&self) -> String {
        let Self { line, claim: Claim { goals, length, lower_bound: claimed, .. }, proof } = self;
        if goals.is_empty() {
            return format!("the bound in line {line}, whose header names no shape");
        }
        let (goals, reached) = (strings(goals).join(" and "), proof.lower_bound);
        let finding = format!("no recipe for {goals} has fewer than {}", counted(reached.min(*claimed), "step"));
        match (self.is_proven(), proof.is_over) {
            _ if *length == 0 => format!("{goals} takes no step"),
            (true, _) if claimed == length => format!("{finding}, so this one is minimal"),
            (true, _) => finding,
            (false, is_over) => {
                let cause = if is_over { "no prover goes further here" } else { "give more --time or --work" };
                format!("the header claims {claimed} steps for {goals}, and the bound reached is {reached}; {cause}")
            }
        }
    }
}

/// The JSON of a checked recipe, with the attempts on its claims.
pub(super) fn added_to(mut object: Value, recipe: &Rc<Recipe>, attempts: &[Attempt]) -> Value {
    let own = Vec::from_iter(attempts.iter().filter(|attempt| Rc::ptr_eq(&attempt.claim.recipe, recipe)));
    let entry = |attempt: &&Attempt| {
        let Attempt { line, claim, proof } = attempt;
        json!({
            "line": line,
            "shapes": strings(&claim.goals),
            "claimed": claim.lower_bound,
            "lower_bound": proof.lower_bound,
            "proven": attempt.is_proven(),
        })
    };
    object["proven"] = (!own.is_empty()).then(|| own.iter().all(|attempt| attempt.is_proven())).into();
    object["work"] = own.iter().map(|attempt| attempt.proof.work).sum::<u64>().into();
    object["claims"] = own.iter().map(entry).collect();
    object
}
