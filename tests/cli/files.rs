//! No file is lost, and the exit status tells the truth.

use crate::run::{Folder, PROGRAM};
use std::os::unix::process::ExitStatusExt;

const MAP: &str = "@.#.\n";

fn with_map() -> Folder {
    let folder = Folder::new();
    folder.write("m.txt", MAP);
    folder
}

#[test]
fn a_failed_write_leaves_the_old_file_whole_and_no_other() {
    let folder = Folder::new();
    folder.run("gen map random30 --size 500 --out map.pbm", "").answer();
    folder.write("old.png", "old");
    for command in [
        "regions map.pbm --labels",
        "regions map.pbm --picture",
        "gen map random30 --size 500 --out",
    ] {
        folder
            .shell(&format!("trap '' XFSZ; ulimit -f 8; floodline {command} old.png"))
            .refused("cannot write old.png");
        assert_eq!((folder.read("old.png"), folder.list("").len()), (b"old".to_vec(), 2));
    }
}

#[test]
fn a_write_keeps_links_and_permissions() {
    let script = "echo old > real.txt; chmod 640 real.txt; ln -s real.txt link.txt; floodline gen map open --size 1 --out link.txt
        cat real.txt; ls -l real.txt | cut -c1-10";
    assert_eq!(Folder::new().shell(script).answer(), ".\n-rw-r-----\n");
}

#[test]
fn an_output_aimed_at_an_input_is_refused_by_any_name() {
    let folder = with_map();
    folder.write("mine.sh", "echo 0");
    folder.shell("ln -s m.txt soft; ln m.txt hard; mkdir sub").answer();
    for name in ["m.txt", "./m.txt", "sub/../m.txt", "soft", "hard"] {
        for command in [
            "regions m.txt --labels @",
            "regions - --labels @ < m.txt",
            "distances soft --out @",
            "fill m.txt --mask new.txt --picture @",
            "path m.txt --to 1,0 --picture @",
            "check tiles --input m.txt --save @ -- true",
        ] {
            folder
                .shell(&format!("floodline {}", command.replace('@', name)))
                .refused("its own input");
        }
    }
    folder.run("check cow --save mine.sh -- sh ./mine.sh", "").refused("its own input");
    folder.shell("floodline regions m.txt --labels /dev/stdout >> m.txt").refused("its own input");
    assert_eq!((folder.read("m.txt"), folder.list("").len()), (MAP.into(), 5));
    folder.run("fill soft --mask m.txt", "").answer();
    assert_eq!(folder.read("m.txt"), b"..##\n");
}

#[test]
fn a_mask_replaces_its_map_only_if_that_has_two_values_at_most() {
    let folder = Folder::new();
    folder.run("regions - --labels two.npy", "..#").answer();
    folder.run("regions - --labels three.npy", ".#.").answer();
    for (name, text, flags, is_mask) in [
        ("two.npy", "", "", true),
        ("three.npy", "", "--open nonzero", false),
        ("m.pbm", "P2 3 1 255 9 0 9", "--open nonzero", true),
        ("m.pbm", "P2 3 1 255 9 0 8", "--open nonzero", false),
        ("m.pbm", "P1 1 1 0 P1 1 1 0", "", false),
        ("m.txt", "1,0,1", "--walls 0", true),
        ("m.txt", "1,0,2", "--walls 0", false),
        ("m.txt", "@ #", "--walls #", true),
        ("m.txt", "A #", "--walls #", false),
        ("m.txt", "height 1\nwidth 3\nmap\n.TW", "", false),
    ] {
        for command in ["clean --min-area 1 --out", "fill --from 0,0 --mask"] {
            if !text.is_empty() {
                folder.write(name, text);
            }
            let before = folder.read(name);
            let ran = folder.run(&format!("{command} {name} {name} {flags} --picture p.png"), "");
            assert_eq!(std::fs::remove_file(folder.path("p.png")).is_ok(), is_mask, "{ran:?}");
            if !is_mask {
                ran.refused("would replace its own input");
                assert_eq!(folder.read(name), before);
            }
        }
    }
}

#[test]
fn two_outputs_aimed_at_one_file_are_refused() {
    let folder = with_map();
    folder.shell("ln -s new.png link.png").answer();
    for flags in [
        "--mask new.png --picture ./new.png",
        "--mask link.png --picture new.png",
        "--picture log > log",
    ] {
        folder.shell(&format!("floodline fill m.txt {flags}")).refused("the same file");
    }
    assert!(!folder.path("new.png").exists());
    assert_eq!(
        folder.run("regions m.txt --labels /dev/null --picture /dev/null", "").answer(),
        "2\n"
    );
}

#[test]
fn a_read_only_file_or_a_folder_is_not_replaced() {
    let folder = with_map();
    folder.shell("echo old > old.txt; chmod 444 old.txt; ln -s loop loop").answer();
    for command in ["fill m.txt --mask", "regions m.txt --labels", "gen map open --out"] {
        folder.run(&format!("{command} old.txt"), "").refused("old.txt: the file is read-only");
    }
    for (name, cause) in
        [(".", "a folder"), ("new/", "a folder"), ("no/such", "No such"), ("loop", "circle")]
    {
        folder.run(&format!("regions m.txt --labels {name}"), "").refused(cause);
    }
    assert_eq!(folder.read("old.txt"), b"old\n");
}

#[test]
fn a_misleading_name_is_written_and_gets_a_note() {
    let folder = with_map();
    for (name, note) in
        [("-", "a file named \"-\""), ("l.PNG", "as a NumPy .npy array"), ("l.bin", "")]
    {
        let ran = folder.run(&format!("regions m.txt --labels {name}"), "");
        assert!(
            ran.code == Some(0)
                && ran.stderr.contains(note)
                && ran.stderr.is_empty() == note.is_empty(),
            "{ran:?}"
        );
        assert!(folder.read(name).starts_with(b"\x93NUMPY"));
    }
}

#[test]
fn an_open_descriptor_is_added_to_and_a_new_link_written_through() {
    let folder = with_map();
    folder
        .shell("ln -s new.npy link; floodline regions m.txt --labels link && test -L link")
        .answer();
    let array = folder.read("new.npy");
    for (redirect, before, after) in [
        ("/dev/stdout >> log", "old\n", "2\n"),
        ("/dev/stdout > log", "", "2\n"),
        ("/dev/stderr 2>> log", "old\n", ""),
        ("/dev/fd/3 3>> log", "old\n", ""),
    ] {
        folder.write("log", "old\n");
        folder.shell(&format!("floodline regions m.txt --labels {redirect}")).answer();
        assert_eq!(
            folder.read("log"),
            [before.as_bytes(), &array, after.as_bytes()].concat(),
            "{redirect}"
        );
    }
}

#[test]
fn a_signal_leaves_the_old_file_and_no_other() {
    let folder = Folder::new();
    for (name, number) in [("INT", 2), ("TERM", 15), ("HUP", 1)] {
        if folder.ignores(name) {
            continue;
        }
        folder.write("old.txt", "old");
        // Writing 400 MB of text leaves ample time to see the new file and send the signal.
        let mut child = std::process::Command::new(PROGRAM)
            .args(["gen", "map", "open", "--size", "20000", "--out"])
            .arg(folder.path("old.txt"))
            .spawn()
            .unwrap();
        while folder.list("").len() == 1 && child.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        folder.shell(&format!("kill -{name} {}", child.id())).answer();
        let status = child.wait().unwrap();
        assert_eq!((status.signal(), folder.read("old.txt")), (Some(number), b"old".to_vec()));
        assert_eq!(folder.list("").len(), 1);
    }
}

#[test]
fn a_closed_pipe_changes_no_verdict_and_skips_no_file() {
    let folder = with_map();
    let status =
        |command: &str| folder.shell(&format!("(floodline {command}; echo $? >&2) | true")).stderr;
    assert_eq!(status("check cow --json --save bad.in -- sh -c 'yes | head -c 200000'"), "1\n");
    assert_eq!(folder.read("bad.in"), b"0 0\n");
    folder.run("gen map open --size 500 --out big.pbm", "").answer();
    assert_eq!(status("regions big.pbm --labels /dev/stdout --picture p.png"), "0\n");
    assert!(folder.path("p.png").exists());
    folder
        .shell("mkfifo pipe; head -c 1 pipe > /dev/null & floodline regions big.pbm --labels pipe")
        .refused("cannot write pipe");
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "takes seconds"]
fn refused_memory_is_an_error_at_every_limit() {
    let folder = Folder::new();
    folder.run("gen map open --size 2048 --out square.pbm", "").answer();
    folder.run("gen map open --size 100000000x1 --out wide.png", "").answer();
    for command in ["fill square.pbm --from 0,0 --picture /dev/null", "regions wide.png"] {
        let mut refusals = 0;
        for megabytes in (8..60).step_by(3) {
            let limit = format!("ulimit -v {megabytes}000");
            if folder.shell(&format!("{limit}; floodline --version")).code == Some(0) {
                let ran = folder.shell(&format!("{limit}; floodline {command}"));
                if ran.code == Some(0) {
                    break;
                }
                ran.refused("memory");
                refusals += 1;
            }
        }
        assert!(refusals > 0, "{command}");
    }
}

#[test]
fn control_characters_in_a_name_are_escaped() {
    let (folder, name) = (with_map(), "a\x1B[2J\nb");
    folder.write(name, "?");
    let missing = format!("{name}/x");
    for args in [
        &["regions", name][..],
        &["regions", &missing],
        &["regions", name, "--labels", name],
        &["regions", "m.txt", "--labels", &missing],
        &["fill", "m.txt", "--mask", name],
        &["regions", "m.txt", name],
        &["gen", "cow", "--out", &missing],
        &["check", "cow", "--", name],
    ] {
        let ran = folder.execute(PROGRAM, args, b"").refused(r"a\u{1b}[2J\nb");
        assert!(!ran.stderr.contains('\x1B'), "{ran:?}");
    }
}
