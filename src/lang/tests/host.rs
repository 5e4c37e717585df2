//! Scripts under a host with no disk and little room, as in a browser.

use super::new_session;
use crate::lang::host::Replace;
use crate::lang::{Capacity, Files, Host, Mode, Source, Value};
use std::cell::RefCell;
use std::collections::HashMap;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

#[derive(Default)]
struct Page {
    files: RefCell<HashMap<PathBuf, String>>,
    capacity: Capacity,
}

impl Page {
    fn run(&mut self, script: &str) -> Result<(), String> {
        new_session().run(Source::new("page", script), Mode::Script, self).map_err(|error| error.message().into())
    }
}

impl Host for Page {
    fn value(&mut self, _: Option<&str>, _: &Value) -> io::Result<()> {
        Ok(())
    }

    fn files(&self) -> Option<&dyn Files> {
        Some(self)
    }

    fn capacity(&self) -> Capacity {
        self.capacity
    }
}

impl Files for Page {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + Send>> {
        Ok(Box::new(io::Cursor::new(self.files.borrow().get(path).ok_or(io::ErrorKind::NotFound)?.clone())))
    }

    fn canonical(&self, path: &Path) -> PathBuf {
        path.into()
    }

    fn write(&self, path: &Path, text: &str, _: Replace) -> io::Result<()> {
        self.files.borrow_mut().insert(path.into(), text.into());
        Ok(())
    }
}

#[test]
fn every_file_is_the_hosts() {
    let files = [("lib/a.shp", "goals = read_shapes('list')"), ("lib/list", "SS--"), ("self", "use 'self'")];
    let mut page = Page::default();
    page.files.get_mut().extend(files.map(|(path, text)| (path.into(), text.into())));
    page.run("use 'lib/a.shp'; goals -> [SS--]; svg(goals[0], 'goal.svg')").unwrap();
    assert!(page.files.borrow()[Path::new("goal.svg")].contains("<svg"));
    assert!(page.run("use 'self'").unwrap_err().contains("a cycle"));
    assert!(page.run(&format!("use {:?}", super::project("examples/basics.shp"))).unwrap_err().contains("cannot read"));
}

#[test]
fn a_script_reads_back_what_it_wrote() {
    let files = [("lib/a.shp", "write('r', solve(SS--)); len(read_recipe('r')) -> 1"), ("lib/r", "set goal SSSS")];
    let mut page = Page::default();
    page.files.get_mut().extend(files.map(|(path, text)| (path.into(), text.into())));
    page.run("use 'lib/a.shp'").unwrap();
}

#[test]
fn the_host_limits_calls() {
    let mut page = Page { capacity: Capacity { calls: 300, ..Capacity::default() }, ..Page::default() };
    let down = |calls| format!("fn down(n) = if n == 1 {{ 1 }} else {{ 1 + down(n - 1) }}; down({calls})");
    page.run(&down(300)).unwrap();
    assert_eq!(page.run(&down(301)).unwrap_err(), "calls are nested too deeply: the limit is 300 calls");
}

#[test]
fn the_host_limits_the_stack_and_the_values() {
    let mut page = Page { capacity: Capacity { memory_bytes: 20_000_000, calls: 1_000_000 }, ..Page::default() };
    assert!(page.run("fn f(x) = [[[[f(x)]]]]; f(1)").unwrap_err().contains("not enough memory"));
    assert!(page.run("[] + (0..2000000)").unwrap_err().contains("the limit is 10,000,000 bytes"));
}
