fn forge() -> confirm::Confirmed {
    confirm::Confirmed(vec![policy::Loosening::Reset])
}

fn main() {}
