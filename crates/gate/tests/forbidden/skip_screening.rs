fn peek(ran: gate::Ran) -> String {
    ran.output.text
}

fn forge(mut screened: gate::Screened) {
    screened.output = gate::Output::done("key");
}

fn main() {}
