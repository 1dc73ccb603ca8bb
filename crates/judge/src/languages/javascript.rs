//! JavaScript, by Node.js, as a script or as a module.

use super::{Form, Language, Plan, Step};
use crate::source::text::{Quote, Syntax, Text};

pub(super) const JAVASCRIPT: Language = Language {
    name: "javascript",
    extensions: &["js", "cjs", "mjs"],
    syntax: Syntax {
        comments: Syntax::C_COMMENTS,
        quotes: &[Quote::long("`"), Quote::short("\""), Quote::short("'")],
    },
    function: "openLock",
    starter: "var openLock = function(deadends, target) {\n    return 0;\n};",
    main: None,
    reads_input: &["stdin", "readFileSync", "readSync", "readFile", "createReadStream"],
    out_of_memory: &["JavaScript heap out of memory", "Array buffer allocation failed"],
    noise: &["node:internal", "harness.cjs", "Node.js v"],
    plan,
};

/// Hands the harness a way to look up the file's own names, which need not be exported.
const LOOKUP: &str = ";globalThis.ninjaSafeLookUp=n=>eval(n);";

fn plan(text: &Text, form: Form) -> Plan {
    let is_call = |at| text.tokens(at).nth(1).is_some_and(|(_, next)| next == "(");
    let mut statements = text.outermost("import").chain(text.outermost("export"));
    let name = if statements.any(|at| !is_call(at)) { "submitted.mjs" } else { "submitted.cjs" };
    let (added, harness) =
        if form == Form::Function { (LOOKUP, "{}/harness.cjs") } else { ("", "") };
    Plan {
        source: (name, text.ending_with(added)),
        added: added.into(),
        files: vec![("harness.cjs", HARNESS.into())],
        compile: Step::new(&["node", "nodejs"], &format!("--check {name}")),
        check_alone: None,
        // The stack has room for a recursion through every code.
        run: Step::new(&["node", "nodejs"], &format!("--stack-size=4000 {harness} {{}}/{name}")),
    }
}

/// The queues are those that LeetCode supplies, with the methods that a search uses.
const HARNESS: &str = r#"
const fs = require("fs"), util = require("util"), url = require("url");

class Queue {
    #items; #first = 0;
    constructor(items = []) { this.#items = items; }
    static fromArray(items) { return new this(items); }
    enqueue(item) { this.#items.push(item); return this; }
    dequeue() { return this.isEmpty() ? null : this.#items[this.#first++]; }
    push(item) { return this.enqueue(item); }
    pop() { return this.dequeue(); }
    front() { return this.isEmpty() ? null : this.#items[this.#first]; }
    back() { return this.isEmpty() ? null : this.#items[this.#items.length - 1]; }
    size() { return this.#items.length - this.#first; }
    isEmpty() { return this.size() === 0; }
    toArray() { return this.#items.slice(this.#first); }
    clear() { this.#items = []; this.#first = 0; }
}

class Deque {
    #items = new Map(); #first = 0;
    constructor(items = []) { items.forEach(item => this.pushBack(item)); }
    static fromArray(items) { return new this(items); }
    #take(at) { const item = this.#items.get(at); this.#items.delete(at); return item; }
    pushBack(item) { this.#items.set(this.#first + this.size(), item); return this; }
    pushFront(item) { this.#items.set(--this.#first, item); return this; }
    popBack() { return this.isEmpty() ? null : this.#take(this.#first + this.size() - 1); }
    popFront() { return this.isEmpty() ? null : this.#take(this.#first++); }
    front() { return this.#items.get(this.#first) ?? null; }
    back() { return this.#items.get(this.#first + this.size() - 1) ?? null; }
    size() { return this.#items.size; }
    isEmpty() { return this.size() === 0; }
}

class PriorityQueue {
    #heap = []; #compare;
    constructor(compare) { this.#compare = compare; }
    enqueue(item) {
        let at = this.#heap.length;
        for (; at > 0 && this.#compare(this.#heap[(at - 1) >> 1], item) > 0; at = (at - 1) >> 1) this.#heap[at] = this.#heap[(at - 1) >> 1];
        this.#heap[at] = item;
        return this;
    }
    dequeue() {
        const heap = this.#heap, first = this.front(), last = heap.pop();
        let at = 0;
        for (let child = 1; child < heap.length; at = child, child = 2 * at + 1) {
            if (child + 1 < heap.length && this.#compare(heap[child], heap[child + 1]) > 0) child++;
            if (!(this.#compare(last, heap[child]) > 0)) break;
            heap[at] = heap[child];
        }
        if (heap.length > 0) heap[at] = last;
        return first;
    }
    push(item) { return this.enqueue(item); }
    pop() { return this.dequeue(); }
    front() { return this.#heap[0] ?? null; }
    size() { return this.#heap.length; }
    isEmpty() { return this.size() === 0; }
}

const ordered = sign => class extends PriorityQueue {
    constructor(key = item => item) { super((a, b) => sign * ((key(a) > key(b)) - (key(a) < key(b)))); }
};
Object.assign(globalThis, { Queue, Deque, PriorityQueue, MinPriorityQueue: ordered(1), MaxPriorityQueue: ordered(-1) });

function find(module) {
    const named = name => ninjaSafeLookUp(`typeof ${name} === "function" && ${name}`);
    const Solution = named("Solution");
    const method = Solution && ((...given) => (Solution.openLock ? Solution : new Solution()).openLock(...given));
    const found = [named("openLock"), module.openLock, module.default?.openLock, method, module.default];
    return found.find(value => typeof value === "function") ?? ninjaSafeLookUp("openLock");
}

// Without this, what a busy solution prints would pile up in memory.
for (const stream of [process.stdout, process.stderr]) stream._handle?.setBlocking?.(true);
const words = fs.readFileSync(0, "utf8").trim().split(/\s+/).reverse();
const answers = fs.openSync(process.env.NINJA_SAFE_ANSWERS, "a");
import(url.pathToFileURL(process.argv[2])).then(module => {
    const solve = find(module);
    for (let cases = +words.pop(); cases > 0; cases--) {
        const answer = solve(Array.from({ length: +words.pop() }, () => words.pop()), words.pop());
        const text = typeof answer === "number" ? String(answer) : util.inspect(answer);
        fs.writeSync(answers, text.replace(/\s+/g, " ").slice(0, 50) + "\n");
    }
    process.exit(0);
}).catch(error => {
    process.stderr.write(`${error?.stack ?? util.inspect(error)}\n`);
    process.exit(1);
});
"#;
