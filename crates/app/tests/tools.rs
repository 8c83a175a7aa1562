//! A tool is described once, and the rest follows from that.

use catalogue::Language;
use policy::BuiltInTool;

#[test]
fn every_built_in_tool_has_a_label_in_each_language() {
    for language in Language::ALL {
        for tool in BuiltInTool::ALL {
            let message = format!("\nui-tool-{} = ", tool.name);
            assert!(language.source().contains(&message), "{} in {language:?}", tool.name);
        }
    }
}
