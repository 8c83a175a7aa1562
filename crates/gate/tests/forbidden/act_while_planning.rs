fn write(target: folder::Target) {
    target.write(b"");
}

fn allow(gate: gate::ReadOnlyGate) {
    gate.allow();
}

fn main() {}
