//! `pocketlud ggp`, with this test as its referee.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpStream};
use std::process::{Child, ChildStderr, Stdio};

use serde_json::Value;

use crate::{failure, pocketlud};

/// Whoever takes the last of four stones wins, and a move takes one or two.
const NIM: &str = "
    (ROLE Ann) (ROLE Bob) (INIT (Heap 4)) (INIT (Turn Ann)) (Other Ann Bob) (Other Bob Ann)
    (Less 4 1 3) (Less 4 2 2) (Less 3 1 2) (Less 3 2 1) (Less 2 1 1) (Less 2 2 0) (Less 1 1 0)
    (<= (LEGAL ?r (Take ?n)) (TRUE (Turn ?r)) (TRUE (Heap ?h)) (Less ?h ?n ?k))
    (<= (LEGAL ?r Wait) (Other ?r ?o) (TRUE (Turn ?o)))
    (<= (NEXT (Heap ?k)) (DOES ?r (Take ?n)) (TRUE (Heap ?h)) (Less ?h ?n ?k))
    (<= (NEXT (Turn ?o)) (TRUE (Turn ?r)) (Other ?r ?o))
    (<= TERMINAL (TRUE (Heap 0)))
    (<= (GOAL ?r 0) (TRUE (Turn ?r)))
    (<= (GOAL ?r 100) (Other ?r ?o) (TRUE (Turn ?o)))";

/// Both choose at once, and each has a best choice whatever the other does.
const BIDS: &str = "
    (role a) (role b) (bid 1) (bid 2) (bid 3) (pays a 1 10) (pays a 2 90) (pays a 3 40)
    (pays b 1 30) (pays b 2 0) (pays b 3 70) (init open)
    (<= (legal ?r (say ?n)) (role ?r) (bid ?n))
    (<= (next (said ?r ?n)) (does ?r (say ?n)))
    (<= terminal (not (true open)))
    (<= (goal ?r ?g) (true (said ?r ?n)) (pays ?r ?n ?g))";

const AVAILABLE: &str = "((name pocketlud) (status available))";

struct Player {
    process: Child,
    port: u16,
    log: BufReader<ChildStderr>,
}

impl Player {
    fn start(flags: &[&str]) -> Self {
        let mut command = pocketlud(&[&["ggp", "--port", "0", "--json"], flags].concat());
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let address: Value = serde_json::from_str(&line).unwrap();
        assert_eq!(address["host"], "127.0.0.1");
        let log = BufReader::new(process.stderr.take().unwrap());
        Self { process, port: address["port"].as_u64().unwrap() as u16, log }
    }

    fn send(&self, bytes: &str) -> TcpStream {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap();
        stream.write_all(bytes.as_bytes()).unwrap();
        stream
    }

    /// The status and the body of the response.
    fn request(&self, bytes: &str) -> (u16, String) {
        let (mut stream, mut response) = (self.send(bytes), String::new());
        stream.shutdown(Shutdown::Write).unwrap();
        stream.read_to_string(&mut response).unwrap();
        (response[9..12].parse().unwrap(), response.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    fn post(&self, message: &str) -> (u16, String) {
        self.request(&format!("POST / HTTP/1.0\nContent-length: {}\n\n{message}", message.len()))
    }

    fn ask(&self, message: &str) -> String {
        let (status, body) = self.post(message);
        assert_eq!(status, 200, "{body}");
        body
    }

    /// Waits for the line of the log that has these words.
    fn logged(&mut self, words: &str) -> String {
        self.log.by_ref().lines().map(Result::unwrap).find(|line| line.contains(words)).unwrap()
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

#[test]
fn a_match_is_won_in_the_referees_spelling_and_no_other_is_taken_meanwhile() {
    let mut player = Player::start(&["--no-learning"]);
    assert_eq!(player.ask("( INFO )"), AVAILABLE);
    assert_eq!(player.ask(&format!("( PREVIEW ({NIM}) 5 )")), "ready");
    assert_eq!(player.ask(&format!("( START Match.1 Ann ({NIM}) 60 60)")), "ready");
    for other in ["(ping)", &format!("(start m2 bob ({NIM}) 9 9)"), "(play m2 nil)", "(abort m2)"] {
        assert_eq!(player.ask(other), "busy", "{other}");
    }
    assert_eq!(player.ask("( PLAY Match.1 NIL )"), "(Take 1)");
    assert_eq!(player.post("(play match.1 ((take 3) wait))").0, 400);
    assert!(player.post("(play match.1 ((take 1)))").1.contains("the game has 2 roles"));
    assert_eq!(player.ask("(play match.1 ((take 1) wait))"), "Wait");
    assert_eq!(player.ask("(PLAY MATCH.1 (WAIT (TAKE 1)))"), "(Take 2)");
    assert_eq!(player.ask("( STOP Match.1 ((Take 2) Wait) )"), "done");
    assert_eq!(player.logged("over"), "match.1: over, with a goal of 100");
    assert_eq!(player.ask("(ping)"), "available");
}

#[test]
fn each_role_chooses_for_itself_where_all_move_at_once() {
    let player = Player::start(&["--no-learning", "--margin", "0.1"]);
    for (role, best) in [("a", "(say 2)"), ("b", "(say 3)")] {
        assert_eq!(player.ask(&format!("(start m {role} ({BIDS}) 60 1)")), "ready");
        assert_eq!(player.ask("(play m nil)"), best);
        assert_eq!(player.ask("(abort m)"), "aborted");
    }
}

#[test]
fn a_game_that_is_refused_or_not_yet_compiled_is_still_answered() {
    let mut player = Player::start(&[]);
    for (start, reason) in [
        ("ann ((role ann) (<= (role ?x) (true p)))", "rules.kif:2:"),
        (&format!("eve ({NIM})"), "no role `eve`"),
    ] {
        assert_eq!(player.ask(&format!("(start m {start} 60 60)")), "ready");
        assert!(player.logged("cannot play this game").contains(reason));
        assert_eq!(player.ask("(play m nil)"), "noop");
        assert_eq!(player.ask("(stop m (noop))"), "done");
    }
    assert_eq!(player.ask(&format!("(start m ann ({NIM}) 0 60)")), "ready");
    assert_eq!(player.ask("(play m nil)"), "(Take 1)");
}

#[test]
fn bad_and_unfinished_requests_hold_nobody_up() {
    let player = Player::start(&[]);
    let half = "POST / HTTP/1.0\r\nContent-Length: 99\r\n\r\n(in";
    let stalled = Vec::from_iter((0..80).map(|count| player.send(&half[..count % half.len()])));
    for (request, status, words) in [
        ("\u{1}\u{2}\r\n\r\n", 400, "not HTTP"),
        ("GET / HTTP/1.1\r\n\r\n", 405, "POST"),
        (half, 408, "cut short"),
        ("POST / HTTP/1.0\r\nContent-Length: -1\r\n\r\n", 411, "Content-Length"),
        ("POST / HTTP/1.0\r\nContent-Length: 4194305\r\n\r\n(", 413, "limit of 4194304 bytes"),
        (&format!("POST /{} HTTP/1.0\r\n\r\n", "a".repeat(20_000)), 431, "limit of 16384 bytes"),
    ] {
        let response = player.request(request);
        assert!(response.0 == status && response.1.contains(words), "{response:?}");
    }
    for (message, words) in [
        ("", "(abort ID)"),
        ("(play m)", "(play ID MOVES)"),
        ("(info", "never closed"),
        (&"(".repeat(100_000), "brackets"),
        ("(start m a ((role a)) 1e99 nan)", "a clock is a number"),
    ] {
        let response = player.post(message);
        assert!(response.0 == 400 && response.1.contains(words), "{response:?}");
    }
    assert_eq!(player.ask("(info)"), AVAILABLE);
    assert!(failure(&["ggp", "--port", &player.port.to_string()], 1).contains("cannot listen"));
    drop(stalled);
}
