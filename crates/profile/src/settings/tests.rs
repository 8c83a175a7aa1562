use std::fs;

use tempfile::TempDir;

use super::*;

fn file_with(text: &str) -> (TempDir, SettingsFile) {
    let directory = TempDir::new().unwrap();
    let file = SettingsFile::new(directory.path());
    fs::write(file.path(), text).unwrap();
    (directory, file)
}

#[test]
fn no_file_means_the_defaults() {
    let directory = TempDir::new().unwrap();
    assert_eq!(SettingsFile::new(directory.path()).load().unwrap(), Settings::default());
}

#[test]
fn a_misspelt_key_is_named_with_its_line() {
    let cases = [
        ("version = 1\nmodle = \"ollama/x\"", "modle"),
        ("[providers.compat]\nbase_ulr = \"http://x\"", "base_ulr"),
        ("\n[providers.antropic]", "antropic"),
        ("[models.\"compat/x\"]\nprice = { input = 1, output = 2, cahced = 1 }", "cahced"),
        ("[search]\nservice = \"bing\"", "bing"),
        ("\nmodel = \"gpt-5\"", "gpt-5"),
    ];
    for (text, word) in cases {
        let message = file_with(text).1.load().unwrap_err().to_string();
        assert!(message.contains(word) && message.contains("settings.toml:2"), "{message}");
    }
}

#[test]
fn a_change_keeps_comments_line_ends_and_the_byte_order_mark() {
    let before = "\u{feff}# mine\r\nversion = 1\r\n# the usual one\r\nmodel = 'ollama/a' # fast\r\nstep_limit = 1_0\r\n\r\n\
                  [providers.compat] # at work\r\nheaders = { X-Team = \"blue\" }\r\n";
    let (_directory, file) = file_with(before);
    file.change(|settings| settings.model = "ollama/b".parse().ok()).unwrap();
    assert_eq!(fs::read_to_string(file.path()).unwrap(), before.replace("'ollama/a'", "\"ollama/b\""));
}

#[test]
fn every_change_reads_back_whatever_the_style_of_the_file() {
    for style in
        ["", "providers = { compat = { headers = { A = \"b\" } } }", "providers.compat.headers.A = \"b\""]
    {
        let (_directory, file) = file_with(&format!("reasoning = \"low\"\n{style}\n"));
        let changed = file.change(|settings| {
            settings.reasoning = None;
            settings.remember_folder(Path::new("/a \"b\"\n"));
            for provider in [Provider::Compat, Provider::Ollama] {
                settings.providers.entry(provider.into()).or_default().base_url = "http://x/v1".parse().ok();
            }
            let price = Some(Price { input: 1.5, output: 2.0, cached: None });
            settings
                .models
                .insert("compat/a.b/c".parse().unwrap(), ModelSettings { context_size: None, price });
            settings.search = Some(SearchSettings { service: SearchService::Brave, url: None });
        });
        assert_eq!(file.load().unwrap(), changed.unwrap(), "{style}");
    }
}

#[test]
fn a_file_that_does_not_load_is_left_alone() {
    for text in ["modle = 1", "version = 2\nnew_key = 1"] {
        let (_directory, file) = file_with(text);
        let message = file.change(|settings| settings.step_limit = Some(1)).unwrap_err().to_string();
        assert_eq!(message.contains("modle"), !text.contains("version"), "{message}");
        assert!(!message.contains("new_key"));
        assert_eq!(fs::read_to_string(file.path()).unwrap(), text);
    }
}

#[test]
fn changes_made_at_once_all_arrive() {
    let (_directory, file) = file_with("");
    std::thread::scope(|scope| {
        for number in 0..8 {
            let file = &file;
            scope.spawn(move || {
                file.change(|settings| settings.remember_folder(format!("/{number}").as_ref()))
            });
        }
    });
    assert_eq!(file.load().unwrap().recent_folders.len(), 8);
}
