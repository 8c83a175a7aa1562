fn permit(permit: gate::Permit<String>) {
    permit.clone();
}

fn capability(capability: gate::Capability) {
    capability.clone();
}

fn confirmed(confirmed: confirm::Confirmed) {
    confirmed.clone();
}

fn main() {}
