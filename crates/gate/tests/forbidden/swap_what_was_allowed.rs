fn work(mut permit: gate::Permit<String>) {
    permit.work = "rm".into();
}

fn plan(mut capability: gate::Capability, plan: policy::Plan) {
    capability.plan = plan;
}

fn main() {}
