//! Java, by any JDK from 8 on.

use super::{Form, Language, Plan, Step};
use crate::source::text::{Quote, Syntax, Text};

pub(super) const JAVA: Language = Language {
    name: "java",
    extensions: &["java"],
    syntax: Syntax {
        comments: Syntax::C_COMMENTS,
        quotes: &[Quote::long("\"\"\""), Quote::short("\""), Quote::CHARACTER],
    },
    function: "openLock",
    starter: "\
class Solution {
    public int openLock(String[] deadends, String target) { return 0; }
}",
    main: Some("main"),
    reads_input: &["System . in", "FileDescriptor . in", "IO . readln", "console"],
    out_of_memory: &["java.lang.OutOfMemoryError"],
    noise: &["NinjaSafeHarness", "at java.base/jdk.internal.reflect", "java.lang.reflect.Method"],
    plan,
};

const IMPORTS: &str = "import java.io.*; import java.math.*; import java.util.*; \
    import java.util.concurrent.*; import java.util.concurrent.atomic.*; \
    import java.util.function.*; import java.util.regex.*; import java.util.stream.*; \
    import javafx.util.*; ";
const COMPILE: &str = "-J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-Dfile.encoding=UTF-8 \
    -J-Dstderr.encoding=UTF-8 -encoding UTF-8 -proc:none -nowarn -cp . -d . Submitted.java";
/// A small first heap keeps garbage from counting as memory in use.
const RUN: &str = "-XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Xms32m -Xss64m \
    -Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8 -Dstderr.encoding=UTF-8 -cp {}";

fn plan(text: &Text, form: Form) -> Plan {
    let mut text = text.clone();
    if let Some(start) = text.first("package") {
        text.blank(start..text.end_of(start, ';'));
    }
    // A public class would need a file of its own name.
    for at in Vec::from_iter(text.outermost("public")) {
        text.blank(at..at + "public".len());
    }
    let (added, others, class) = match form {
        Form::Program => ("", "", class_with(&text, "void main (", "Main")),
        Form::Function => {
            let class = class_with(&text, "int openLock (", "Solution");
            (
                IMPORTS,
                "NinjaSafeHarness.java javafx/util/Pair.java",
                format!("NinjaSafeHarness {class}"),
            )
        }
    };
    Plan {
        source: ("Submitted.java", format!("{added}{}", text.as_str())),
        added: added.into(),
        files: vec![
            ("NinjaSafeHarness.java", HARNESS.into()),
            ("javafx/util/Pair.java", PAIR.into()),
        ],
        compile: Step::new(&["javac"], &format!("{COMPILE} {others}")),
        check_alone: None,
        run: Step::new(&["java"], &format!("{RUN} {class}")),
    }
}

/// The class that declares `method`, as the JVM names it: `Outer$Inner`. Of several, `usual` wins.
fn class_with(text: &Text, method: &str, usual: &str) -> String {
    let scopes = text.scopes(method, &["class", "interface", "enum", "record"], usual);
    let names = Vec::from_iter(scopes.into_iter().map(|(_, name)| name));
    match text.has(method) {
        false => usual.into(),
        // A method outside any class belongs to one that is named after the file.
        true if names.is_empty() => "Submitted".into(),
        true => names.join("$"),
    }
}

/// It names `java.util`'s classes in full, since the solution may have its own of the same name.
const HARNESS: &str = r#"
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

class NinjaSafeHarness {
    /** An inner class needs an instance of the class round it. */
    static Object create(Class<?> type) throws Exception {
        boolean isInner = type.isMemberClass() && !java.lang.reflect.Modifier.isStatic(type.getModifiers());
        Constructor<?> constructor = isInner ? type.getDeclaredConstructor(type.getEnclosingClass()) : type.getDeclaredConstructor();
        constructor.setAccessible(true);
        return isInner ? constructor.newInstance(create(type.getEnclosingClass())) : constructor.newInstance();
    }

    public static void main(String[] arguments) {
        try (java.io.PrintStream answers = new java.io.PrintStream(new java.io.FileOutputStream(System.getenv("NINJA_SAFE_ANSWERS"), true))) {
            java.io.BufferedReader input = new java.io.BufferedReader(new java.io.InputStreamReader(System.in));
            java.util.ArrayDeque<String> lines = new java.util.ArrayDeque<>();
            for (String line; (line = input.readLine()) != null; ) lines.add(line);
            Class<?> type = Class.forName(arguments[0]);
            Method method = type.getDeclaredMethod("openLock", String[].class, String.class);
            method.setAccessible(true);
            for (lines.remove(); !lines.isEmpty(); ) {
                lines.remove();
                String list = lines.remove();
                String[] deadends = list.isEmpty() ? new String[0] : list.split(" ");
                answers.println(method.invoke(create(type), deadends, lines.remove()));
            }
        } catch (NoSuchMethodException error) {
            System.err.println("LeetCode calls new Solution().openLock(String[] deadends, String target), which is not declared.");
            Runtime.getRuntime().halt(1);
        } catch (Throwable error) {
            (error instanceof InvocationTargetException ? error.getCause() : error).printStackTrace();
            Runtime.getRuntime().halt(1);
        }
        Runtime.getRuntime().halt(0);
    }
}
"#;

/// LeetCode supplies this class of JavaFX, which most JDKs lack.
const PAIR: &str = r#"
package javafx.util;

public class Pair<K, V> {
    private final K key;
    private final V value;

    public Pair(K key, V value) { this.key = key; this.value = value; }
    public K getKey() { return key; }
    public V getValue() { return value; }
    public int hashCode() { return java.util.Objects.hash(key, value); }
    public String toString() { return key + "=" + value; }

    public boolean equals(Object other) {
        return other instanceof Pair
            && java.util.Objects.equals(key, ((Pair<?, ?>) other).key)
            && java.util.Objects.equals(value, ((Pair<?, ?>) other).value);
    }
}
"#;
