//! `shapesh::Page` as a WebAssembly module. The host writes a request where `reserve` says, and calls `answer`.

use shapesh::Page;
use std::cell::RefCell;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Takes a message in JSON. The last one of a call is its reply.
    safe fn message(start: *const u8, length: usize);
    /// Takes the text of a panic. A trap that comes without one is a lack of memory.
    safe fn panicked(start: *const u8, length: usize);
}

thread_local! {
    static REQUEST: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static PAGE: RefCell<Page> = RefCell::new(start());
}

fn start() -> Page {
    std::panic::set_hook(Box::new(|panic| {
        let text = panic.to_string();
        panicked(text.as_ptr(), text.len());
    }));
    Page::new(web_time::clock)
}

/// Makes room for a request of `length` bytes, and gives its address.
#[unsafe(no_mangle)]
pub extern "C" fn reserve(length: usize) -> *mut u8 {
    REQUEST.with_borrow_mut(|request| {
        request.resize(length, 0);
        request.as_mut_ptr()
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn answer() {
    let send = |text: &str| message(text.as_ptr(), text.len());
    send(&PAGE.with_borrow_mut(|page| page.answer(&REQUEST.take(), &send)));
}
