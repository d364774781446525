//! Templates, translations, and the Spanish one.

use bevy::prelude::*;
use second_wind::check::{Findings, check_translation, messages};
use second_wind::game::loading::Language;
use second_wind::game::schedule::Menu;
use second_wind::media::Drawing;
use second_wind::source::DataSource;
use second_wind::story::Story;
use second_wind::text::{Piece, UiText, best_language, pieces};

use crate::harness::pictures::{picture, svg};
use crate::harness::{Game, Project, Run, assert_says, repository};

const FILE: &str = "assets/text/xx.po";
const HEADER: &str = "msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=UTF-8\\n\"\n";
const REPLY: &str = "I have taken | the castle road twice today.";

/// Its translation is on the fourth of its four lines.
fn entry(context: &str, original: &str, translation: &str) -> String {
    let context = if context.is_empty() { "#".to_owned() } else { format!("msgctxt {context:?}") };
    format!("\n{context}\nmsgid {original:?}\nmsgstr {translation:?}\n")
}

fn translate(project: &Project, entries: &[(&str, &str, &str)]) {
    project.write(FILE, HEADER.to_owned() + &String::from_iter(entries.iter().map(|&(a, b, c)| entry(a, b, c))));
}

fn with_cut_reply() -> Project {
    let project = Project::small();
    let reply =
        format!(r#"(say: "{}", then: [Leave], marks: [(after: "taken", then: [Leave])]),"#, REPLY.replace(" |", ""));
    project.insert("levels/yard/talk.ron", "[", &reply);
    project
}

fn replay_in(project: &Project, language: &str, script: &str) -> String {
    Run::of(&mut project.command(&["replay", "-", "--headless", "--language", language]), script).succeeds()
}

fn switch(game: &mut Game, code: &str, then_shows: &str) {
    game.app.insert_resource(Language(code.to_owned()));
    game.wait_for(then_shows, |game| game.shows(then_shows));
}

#[test]
fn spanish_is_whole_and_fits() {
    let (data, mut found) = (DataSource::BuiltIn, Findings::default());
    let all = messages(&Story::load_all(&data).unwrap(), &data).unwrap();
    let coverage = check_translation(&all, &data, "es", &mut found).unwrap();
    assert_eq!(
        (coverage.untranslated, found.errors.report(), found.warnings.report()),
        (0, String::new(), String::new())
    );
    assert!(coverage.all > 4000);
}

#[test]
fn each_text_of_the_interface_has_its_words() {
    let file = syn::parse_file(&std::fs::read_to_string(repository().join("src/text/interface.rs")).unwrap()).unwrap();
    let variants =
        file.items.iter().find_map(|item| if let syn::Item::Enum(it) = item { Some(it.variants.len()) } else { None });
    assert_eq!(variants, Some(UiText::messages().count()));
}

#[test]
fn the_template_gives_speaker_place_and_order_and_keeps_text_as_text() {
    let project = with_cut_reply();
    let line = project.edit("levels/shed/room.ron", "An anvil.", r#"\"A\" \\ #anvil.\nSo."#);
    project.run(&["text", "--out", project.path("all.pot").to_str().unwrap()]).succeeds();
    let items = ferrocat_po::parse_po(&project.read("all.pot")).unwrap().items;
    let find = |text: &str| items.iter().position(|item| item.msgid == text).unwrap_or_else(|| panic!("no {text}"));
    let anvil = find("\"A\" \\ #anvil.\nSo.");
    assert_eq!(
        (items[anvil].msgctxt.as_deref(), &*items[anvil].references[0]),
        (Some("pepe"), &*format!("levels/shed/room.ron:{line}"))
    );
    assert!(
        find("Pick up") < find("A door.")
            && find("A door.") < anvil
            && anvil < find(REPLY)
            && find(REPLY) < find("Puff")
    );
}

#[test]
fn no_page_has_words_that_the_template_lacks() {
    let project = Project::small();
    let stories = [project.load().0];
    let disguised = |text: &str| {
        let piece = |piece| match piece {
            Piece::Words(words) => words.replace(char::is_alphabetic, "ø"),
            Piece::Slot(name) => format!("{{{name}}}"),
        };
        String::from_iter(pieces(text).into_iter().map(piece))
    };
    let all = messages(&stories, &project.data()).unwrap();
    let entries = all.iter().map(|it| entry(it.context.as_deref().unwrap_or_default(), &it.text, &disguised(&it.text)));
    project.write(FILE, HEADER.to_owned() + &String::from_iter(std::collections::BTreeSet::from_iter(entries)));
    let mut game = Game::at_title(&project);
    switch(&mut game, "xx", "øøø øøøø");
    let assert_disguised = |game: &mut Game| {
        game.frames(3);
        let has_word = |text: &str| text.split(|it: char| !it.is_ascii_lowercase()).any(|word| word.len() > 2);
        assert_eq!(
            Vec::from_iter(game.texts().into_iter().map(|it| it.0).filter(|it| has_word(it) && it != "Ctrl")),
            [""; 0]
        );
    };
    assert_disguised(&mut game);
    game.click_text("øøø øøøø");
    game.settle();
    for script in ["look at bell for 2\nsave quick", "talk to gardener", "say \"Bye\"\npull flag", "wait 9\ngo shed"] {
        game.script(script);
        assert_disguised(&mut game);
    }
    for menu in [
        Menu::Pause,
        Menu::Save,
        Menu::Load,
        Menu::NewGame,
        Menu::ConfirmQuit,
        Menu::Hints,
        Menu::Log,
        Menu::Tasks,
        Menu::Map,
    ] {
        game.app.world_mut().resource_mut::<NextState<Menu>>().set(menu);
        assert_disguised(&mut game);
    }
}

#[test]
fn a_translation_reloads_and_what_it_lacks_is_the_original() {
    let project = Project::small();
    translate(&project, &[("interface", "Walk to {target}", "{target} felé"), ("", "bell", "harang")]);
    let mut game = Game::playing(&project);
    game.point(game.thing("bell"));
    switch(&mut game, "xx", "harang felé");
    assert!(game.shows("Pick up"));
    project.edit(FILE, "harang", "csengø");
    game.wait_for("the new name", |game| game.shows("csengø felé"));
    let line = project.edit(FILE, "msgid \"bell", "msgd \"bell");
    game.wait_for("the fault", |game| game.shows(&format!("xx.po:{line}")));
    assert!(game.shows("csengø felé"));
}

#[test]
fn the_settings_switch_the_language_at_once_and_keep_it() {
    let project = Project::small();
    let mut game = Game::at_title(&project);
    ["Settings", "Español"].into_iter().for_each(|text| game.click_text(text));
    game.wait_for("Spanish", |game| game.shows("Idioma"));
    assert_eq!(project.storage().settings().unwrap().language.as_deref(), Some("es"));
    game.click_text("English");
    assert!(game.shows("Language"));
}

#[test]
fn the_system_s_first_language_that_is_there_is_taken() {
    let best = |wanted: &[&str]| best_language(&DataSource::BuiltIn, wanted.iter().map(|it| (*it).to_owned()));
    assert_eq!(
        [best(&["eu-ES", "es-MX", "en"]), best(&["en_GB", "es"]), best(&["fi"])],
        [Some("es".into()), Some("en".into()), None]
    );
    assert_says(Project::small().run(&["check", "--language", "../es"]).fails_with(2), &["the languages are en, es"]);
}

#[test]
fn a_reply_is_cut_at_the_same_mark_and_the_save_is_the_same_in_any_language() {
    let project = with_cut_reply();
    translate(&project, &[("pepe", REPLY, "Hoy, lo que se dice hoy, he tomado,|dos veces, el camino.")]);
    let [english, other] = ["en", "xx"].map(|language| {
        let talk = |stamina| format!("talk to gardener\nstamina {stamina}\nsay \"I have\"\nprint said\n");
        let said = replay_in(&project, language, &format!("{}{}save it", talk(1), talk(0)));
        (said, project.read("saves/it.save.ron").lines().filter(|line| !line.contains("saved_at")).collect::<String>())
    });
    assert_eq!(english.0, "said=pepe I have taken the castle road twice today.\nsaid=pepe I have taken…\n");
    assert_eq!(
        other.0,
        "said=pepe Hoy, lo que se dice hoy, he tomado, dos veces, el camino.\nsaid=pepe Hoy, lo que se dice hoy, he tomado…\n"
    );
    assert_eq!(english.1, other.1);
}

#[test]
fn a_file_reads_the_same_as_editors_write_it() {
    let project = Project::small();
    let plain = format!("{HEADER}{}", entry("pepe", "A bell.", "Una campana, señor."));
    let wrapped = plain
        .replace("msgstr \"Una ", "msgstr \"\"\n\"Una \"\n\"")
        .replace("msgctxt", "# Mine.\n#| msgid \"Bell\"\nmsgctxt");
    let with_others =
        format!("{plain}\n#~ msgid \"Gone\"\n#~ msgstr \"{{x}}\"\n\n#, fuzzy{}", entry("", "A bell.", "{y}"));
    let latin: Vec<u8> = plain.replace("UTF-8", "ISO-8859-1").chars().map(|letter| letter as u8).collect();
    for file in [wrapped.into(), with_others.into(), format!("\u{feff}{}", plain.replace('\n', "\r\n")).into(), latin] {
        project.write(FILE, file);
        assert_eq!(replay_in(&project, "xx", "look at bell\nprint said"), "said=pepe Una campana, señor.\n");
        assert!(project.run(&["check"]).succeeds().contains("xx.po: "));
    }
    project.write(FILE, plain.replace("msgctxt", "#, fuzzy\nmsgctxt"));
    assert_eq!(replay_in(&project, "xx", "look at bell\nprint said"), "said=pepe A bell.\n");
}

#[test]
fn check_names_the_line_of_each_fault_and_counts_what_is_left() {
    let project = with_cut_reply();
    for (fault, status, cause) in [
        (("interface", "Give {item} to {target}", "Dar {objeto} a {target}"), 1, "which has {item} {target}"),
        (("pepe", REPLY, "He tomado el camino."), 1, "needs 1 | marks"),
        (("pepe", "A bell.", "鐘"), 1, "the font lacks the letter"),
        (("", "bell", "otra"), 1, "already translated at assets/text/xx.po:6"),
        (("interface", "Pick up", "Levantar del suelo"), 0, "does not fit"),
        (("assets/art/ui/panel.svg", "Puff", "Aliento que queda"), 0, "does not fit"),
    ] {
        translate(&project, &[("", "bell", "campana"), fault]);
        assert_says(project.run(&["check"]).fails_with(status), &["assets/text/xx.po:10: ", cause]);
    }
    let counts = project.run(&["check"]).succeeds();
    let numbers = Vec::from_iter(counts.lines().next().unwrap().split(' ').filter_map(|word| word.parse::<u32>().ok()));
    assert_eq!(numbers[1] - numbers[0], 2, "{counts}");
}

#[test]
fn lettering_is_translated_as_text_and_keeps_within_its_place() {
    let width = |content: &str, translation: Option<&str>| {
        let files =
            picture("sign.svg", svg("width='600' height='99'", &format!("<g id='sign' font-size='30'>{content}</g>")))
                .unwrap();
        let drawing = Drawing::translated(&files, &["sign".to_owned()], &|_| translation.map(String::from)).unwrap();
        drawing.part(0, 1.0).unwrap().unwrap().extent().x
    };
    let sign = "<text x='9' y='50'>Bread &amp; cake</text>";
    assert!(width(sign, Some("Pan")) < width(sign, None) / 2.0);
    assert!((1.05..1.16).contains(&(width(sign, Some("<Pan> & pasteles finos")) / width(sign, None))));
    let bunting =
        "<g data-spells='ABC'><text y='50'>A</text><text x='200' y='50'>B</text><text x='400' y='50'>C</text></g>";
    assert!((200.0..250.0).contains(&width(bunting, Some("X Y"))));
}
