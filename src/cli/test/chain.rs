//! Script blocks that go on from one another. They run in one session, and count their lines as one script.

use super::markdown::Block;
use super::report::Fault;
use crate::lang::{ScriptError, Session, Source};

/// What errors call the script, so that an expected error does not change as the guide does.
const NAME: &str = "example.shp";

pub(super) struct Chain {
    pub session: Session,
    /// For each block, the lines that come before it in the script and in the guide.
    starts: Vec<(usize, usize)>,
    lines: usize,
    /// The line of the block that failed, and so left nothing to go on from.
    pub failed: Option<usize>,
}

impl Chain {
    pub(super) fn new(session: Session) -> Self {
        Self { session, starts: Vec::new(), lines: 0, failed: None }
    }

    /// Adds a block, and gives what is to be run.
    pub(super) fn add(&mut self, block: &Block) -> Source {
        let source = Source::new(NAME, "\n".repeat(self.lines) + &block.text);
        self.starts.push((self.lines, block.line));
        self.lines += block.text.lines().count();
        source
    }

    fn line_in_guide(&self, line: usize) -> usize {
        let start = self.starts.iter().rfind(|&&(in_script, _)| in_script < line);
        start.map_or(line, |(in_script, in_guide)| line + in_guide - in_script)
    }

    /// Ends the chain with an error of `block`, and places that in the guide `file`.
    pub(super) fn fail(&mut self, error: ScriptError, block: &Block, file: &str) -> Fault {
        self.failed = Some(block.line);
        Fault::of_script(&error.moved(NAME, file, |line| self.line_in_guide(line)), file, Some(block.line))
    }
}
