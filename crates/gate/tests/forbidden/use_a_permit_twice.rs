async fn twice(permit: gate::Permit<String>) {
    let _ = permit.run(async |work, _| gate::Output::done(work)).await;
    let _ = permit.run(async |work, _| gate::Output::done(work)).await;
}

fn main() {}
