//! Work that nobody watches: budgets, the inbox and tasks.

mod budgets;

use testkit::World;

/// A world whose settings name the scripted model, and have `more`.
fn world_with(more: &str) -> World {
    let mut w = crate::world();
    w.env.remove("SNOTRA_API_KEY");
    let address = w.model.base_url();
    let settings = format!("model = 'compat/scripted'\nproviders.compat.base_url = '{address}'\n{more}");
    w.put(w.profile.join("settings.toml"), settings);
    w
}
