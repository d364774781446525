//! The command line and replay scripts.

use std::fs;

use second_wind::replay::Command;

use crate::harness::{Project, Run, assert_says, binary, repository};

#[test]
fn a_script_wins_act_one() {
    let saves = tempfile::tempdir().unwrap();
    let arguments = ["replay", "tests/scripts/act-one.txt", "--headless", "--saves", saves.path().to_str().unwrap()];
    assert_says(Run::of(binary(&arguments).current_dir(repository()), "").succeeds(), &["room=goat-path"]);
}

#[test]
fn for_returns_in_mid_stride_and_time_passes_only_within_commands() {
    let out = Project::small()
        .replay("print\nprint\nwalk 100 450 for 0.5 # on his way\nprint\nwait 1.5\nprint\nRUN go shed\nprint")
        .succeeds();
    let lines: Vec<&str> = out.lines().collect();
    assert_eq!(lines[..2], ["room=yard x=500.0 y=450.0 facing=down stamina=1.000 max_speed=30.000 time=0.00"; 2]);
    assert_says(lines[2], &["room=yard x=38", "facing=left", "time=0.50"]);
    assert_says(lines[3], &["x=100.0", "time=2.00"]);
    assert_says(lines[4], &["room=shed x=150.0 y=450.0 facing=right"]);
}

#[test]
fn what_a_player_could_not_do_stops_the_script_with_its_line() {
    let project = Project::small();
    let mistakes = [
        ("look at ghost", "\"ghost\" is not here now"),
        ("give apple to gardener", "\"apple\" is not held"),
        ("look at bel", "did you mean \"bell\"?"),
        ("go yard", "no exit of yard leads to yard"),
        ("travel shed", "the map does not lead there"),
        ("say 1", "no conversation is open"),
        ("expect room shed", "expected the room shed, but it is yard"),
        ("expect has apple", "to be held"),
        ("expect ended", "to have ended"),
        ("wlak 1 2", "did you mean \"walk\"?"),
        ("walk 1", "two numbers"),
        ("stamina 2", "from 0 to 1"),
        ("load nothing", "the file is missing"),
        ("screenshot a.png", "needs a window"),
    ];
    for (command, cause) in mistakes {
        let run = project.replay(&format!("# a comment\n\n{command}\nprint"));
        assert_eq!(run.out, "");
        assert_says(run.fails_with(1), &["standard input:3: ", cause]);
    }
    assert_says(project.replay("talk to gardener\nwalk 1 1").fails_with(1), &[":2: a conversation is open"]);
    assert_says(project.replay("talk to gardener\nsay 9").fails_with(1), &["1 \"One.\", 2 \"Two.\""]);
}

#[test]
fn a_script_saved_by_notepad_reads_the_same() {
    let project = Project::small();
    let script = "\u{feff}Talk To Gardener\r\n\tsay “bye”\r\nwait 0,5\r\nexpect room yard\r\n";
    project.write("script.txt", script.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    project.run(&["replay", "--headless", project.path("script.txt").to_str().unwrap()]).succeeds();
    project.replay(script).succeeds();
}

#[test]
fn a_command_is_written_as_it_is_read() {
    for line in [
        "run 900 480.5 for 1.5",
        "run open shop-door",
        "give cup to gardener",
        "say \"wait for 2 # days\"",
        "say 2",
        "expect flag rung",
    ] {
        assert_eq!(Command::parse(line).unwrap().unwrap().to_string(), line);
    }
}

#[test]
fn room_starts_there() {
    let project = Project::small();
    assert_says(
        Run::of(&mut project.command(&["--room", "shed", "replay", "-", "--headless"]), "print").succeeds(),
        &["room=shed"],
    );
    assert_says(project.run(&["--room", "shad"]).fails_with(2), &["did you mean \"shed\"?"]);
}

#[test]
fn a_wrong_call_exits_2_and_wrong_data_1() {
    let project = Project::small();
    for arguments in [
        &["dance"][..],
        &["curve", "eval", "a.xml", "--name", "x"],
        &["curve", "eval", "a.xml", "--name", "x", "one"],
        &["replay"],
    ] {
        project.run(arguments).fails_with(2);
    }
    assert_says(project.run(&["path", "nowhere.ron"]).fails_with(1), &["nowhere.ron: the file is missing"]);
    let mut path = project.command(&["path", project.path("levels/shed/geometry.ron").to_str().unwrap()]);
    assert_says(Run::of(&mut path, "\n1 2 3").fails_with(1), &["standard input:2: expected four numbers"]);
    assert_says(Run::of(&mut binary(&["check", "--data", "no/such"]), "").fails_with(1), &["no/such: the data folder"]);
    project.edit("levels/shed/room.ron", "rules:", "rulez:");
    assert_says(
        project.replay("print").fails_with(1),
        &["levels/shed/room.ron:10: unknown field \"rulez\"; did you mean \"rules\"?"],
    );
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_or_driver_it_says_what_is_missing() {
    let project = Project::small();
    assert_says(project.run(&[]).fails_with(1), &["no display"]);
    let mut driverless = project.command(&[]);
    driverless.env("DISPLAY", ":0").env("VK_ICD_FILENAMES", "none").env("VK_DRIVER_FILES", "none");
    assert_says(Run::of(&mut driverless, "").fails_with(1), &["no graphics driver", "mesa-vulkan-drivers"]);
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let project = Project::small();
    project.write("script.txt", "print\nprint");
    let (script, curves) = (project.path("script.txt"), project.path("assets/curves/pepe.xml"));
    let eval = ["curve", "eval", curves.to_str().unwrap(), "--name", "Max speed per stamina", "0"];
    for arguments in [&eval[..], &["check", "--solution"], &["replay", "--headless", script.to_str().unwrap()]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        Run::of(project.command(arguments).stdout(writer), "").succeeds();
    }
}

#[test]
fn the_built_in_game_plays_from_anywhere_and_unpacks_without_overwriting() {
    let folder = tempfile::tempdir().unwrap();
    let in_folder = |arguments: &[&str], input| Run::of(binary(arguments).current_dir(folder.path()), input).succeeds();
    assert_says(in_folder(&["replay", "-", "--headless"], "go plaza\nprint"), &["room=plaza"]);

    let own = folder.path().join("assets/curves/pepe.xml");
    fs::create_dir_all(own.parent().unwrap()).unwrap();
    fs::write(&own, "<Curve Name='Max speed per stamina' Input='0' Output='41'/>").unwrap();
    in_folder(&["unpack", "."], "");
    assert_says(in_folder(&["replay", "-", "--headless"], "print"), &["max_speed=41.000"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_replay_that_cannot_write_its_output_fails() {
    let project = Project::small();
    let mut command = project.command(&["replay", "-", "--headless"]);
    let run = Run::of(command.stdout(fs::File::create("/dev/full").unwrap()), "print");
    assert_says(run.fails_with(1), &["standard input:1: the output cannot be written"]);
}
