//! A small window from which a file is dragged, as from a file manager.

use gtk::gdk::{DragAction, ModifierType};
use gtk::prelude::*;
use gtk::{TargetEntry, TargetFlags};

/// Names the file.
pub const VARIABLE: &str = "SNOTRA_DRAGGED";
/// Its middle, which lies beside Snotra's window.
pub const CENTRE: (i64, i64) = (1340, 50);

#[test]
#[ignore = "not a test: `Screen::drop_file` starts this as a program"]
fn run() {
    let Some(path) = std::env::var_os(VARIABLE) else { return };
    let address = tauri::Url::from_file_path(path).unwrap();
    gtk::init().unwrap();
    let (window, area) = (gtk::Window::new(gtk::WindowType::Toplevel), gtk::EventBox::new());
    let kinds = [TargetEntry::new("text/uri-list", TargetFlags::OTHER_APP, 0)];
    area.drag_source_set(ModifierType::BUTTON1_MASK, &kinds, DragAction::COPY);
    area.connect_drag_data_get(move |_, _, data, _, _| _ = data.set_uris(&[address.as_str()]));
    area.connect_drag_end(|_, _| gtk::main_quit());
    window.add(&area);
    window.set_title("Drag source");
    window.set_default_size(100, 100);
    window.move_(CENTRE.0 as i32 - 50, CENTRE.1 as i32 - 50);
    window.show_all();
    gtk::main();
}
