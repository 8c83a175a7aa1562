//! Steps 2,000 and 20,000 of a chat against step 200: the time from one answer to the next request, and the memory.

#[cfg(target_os = "linux")]
fn main() {
    let small = "A short note.\n".to_owned();
    let large = "A line of a long log, with a few more words in it.\n".repeat(2000);
    for (name, content) in [("14 B a step", small), ("100 kB a step", large)] {
        // A world makes its thread an ordinary user, who may not be able to reach the binary again.
        let steps = std::thread::spawn(move || linux::measure(&content)).join().unwrap();
        let mean = |steps: &[(f64, f64)]| steps.iter().map(|step| step.0).sum::<f64>() / steps.len() as f64;
        let (early, late) = (mean(&steps[150..250]), mean(&steps[1950..2050]));
        let worst = steps[200..].windows(100).map(mean).fold(0.0, f64::max);
        let (early_peak, late_peak) = (steps[200].1, steps[2000].1);
        println!("{name}");
        println!("  around step 200    {early:6.2} ms a step  {early_peak:5.1} MiB at most so far");
        println!("  around step 2,000  {late:6.2} ms a step  {late_peak:5.1} MiB at most so far");
        let (last, last_peak) = (mean(&steps[19_950..]), steps[20_000].1);
        println!("  around step 20,000 {last:6.2} ms a step  {last_peak:5.1} MiB at most so far");
        println!("  slowest 100 steps  {worst:6.2} ms a step");
        println!(
            "  ratios: time {:.2}, at worst {:.2}; memory {:.2}",
            late / early,
            worst / early,
            late_peak / early_peak
        );
    }
}

#[cfg(not(target_os = "linux"))]
fn main() {
    println!("This benchmark reads /proc, so it needs Linux.");
}

#[cfg(target_os = "linux")]
mod linux {
    use std::process::Stdio;
    use std::sync::mpsc;
    use std::time::Instant;

    use testkit::{Server, World, read, say};

    const STEPS: usize = 20_050;

    /// For each step: its milliseconds, and the peak memory so far in MiB.
    pub fn measure(content: &str) -> Vec<(f64, f64)> {
        let world = World::for_benchmark(env!("CARGO_BIN_EXE_snotra"));
        world.put("file.txt", content);
        world.put(world.profile.join("settings.toml"), "step_limit = 0");

        let (sender, requests) = mpsc::channel();
        let server = Server::start(move |http| {
            let came = Instant::now();
            if http.request.method == "GET" {
                return http.reply(404, &[], "");
            }
            if !String::from_utf8_lossy(&http.request.body).contains(r#""tools":["#) {
                return say(&"A summary. ".repeat(100)).answer(http);
            }
            let _ = sender.send((came, Instant::now()));
            read("file.txt").answer(http);
        });
        let mut command =
            world.command(&["run", "--model", "compat/m", "--base-url", &server.url("/v1"), "Go."]);
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();

        let (mut steps, mut answered) = (Vec::new(), Instant::now());
        while steps.len() < STEPS {
            let (came, next_answered) = requests.recv_timeout(testkit::PATIENCE).expect("the next request");
            steps.push(((came - answered).as_secs_f64() * 1000.0, peak_memory(child.id())));
            server.forget();
            answered = next_answered;
        }
        child.kill().unwrap();
        child.wait().unwrap();
        steps
    }

    fn peak_memory(process: u32) -> f64 {
        let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap();
        let kilobytes =
            status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB"));
        kilobytes.unwrap().parse::<f64>().unwrap() / 1024.0
    }
}
