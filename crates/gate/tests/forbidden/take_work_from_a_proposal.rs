fn take(proposal: gate::Proposal<String>) -> String {
    proposal.work
}

fn main() {}
