//! Prints the text of the PDF files that are named, to compare it with their pages or with another reader's.

fn main() -> std::io::Result<()> {
    for path in std::env::args().skip(1) {
        match pdf::Document::open(&std::fs::read(&path)?, "") {
            Ok(document) => {
                let reader = document.reader(|_, _| None);
                for (index, page) in (1..).map_while(|number| reader.page(number)).enumerate() {
                    println!(
                        "## Page {}: {:?}, {} pictures\n{}",
                        index + 1,
                        page.kind,
                        page.pictures,
                        page.text
                    );
                }
            }
            Err(error) => println!("{path}: {error:?}"),
        }
    }
    Ok(())
}
