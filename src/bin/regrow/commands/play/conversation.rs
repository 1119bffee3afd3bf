//! The dialogue with the person who plays, which is the same for every kind of match.

use std::cmp::Ordering;
use std::io::{self, IsTerminal, Write};
use std::{fmt, iter};

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;
use regrow::Printable;
use regrow::game::solver::Verdict;
use regrow::game::{Player, Rational};

use crate::failure::{About, Failure};
use crate::input::{Input, Lines};

/// A game in progress. It displays as its board. `Player::First` is whoever moves first in it.
pub(super) trait Match: fmt::Display {
    /// What the first and the second player are called.
    fn sides(&self) -> [&'static str; 2];

    fn mover(&self) -> Mover;

    /// The legal moves, as they are typed.
    fn choices(&self) -> Box<dyn Iterator<Item = String> + '_>;

    /// Makes the move that was typed, and returns whether it is legal.
    fn play(&mut self, typed: &str) -> bool;

    fn moves_made(&self) -> usize;

    /// Takes moves back until this many are left.
    fn rewind(&mut self, moves_made: usize);

    /// The computer's choice for the player to move.
    fn advise(&mut self) -> Result<Advice, Failure>;
}

pub(super) enum Mover {
    Player(Player),
    /// The probability of each of the choices.
    Chance(Vec<f64>),
    /// The game is over, with this score for the first player.
    Nobody(Rational),
}

pub(super) struct Advice {
    /// The move, as it is typed.
    pub(super) choice: String,
    pub(super) grounds: Grounds,
}

/// Why a move was chosen, from the side of the player who would make it.
pub(super) enum Grounds {
    /// The game ends so under best play, perhaps after a known number of moves by both sides.
    Proven(Verdict, Option<u32>),
    /// No move has a greater mean score than this one's.
    Expected(Rational),
    /// The search looked only this many moves ahead.
    Guess(u8),
}

impl Advice {
    /// The move and its grounds. `sides` names the player who makes it, then the opponent.
    fn explain(&self, [mover, opponent]: [&str; 2]) -> String {
        let moves = |count| format!("{count} move{}", if count == 1 { "" } else { "s" });
        let grounds = match &self.grounds {
            Grounds::Proven(Verdict::Draw, _) => "proven: a draw".into(),
            Grounds::Proven(verdict, distance) => {
                let winner = if *verdict == Verdict::Win {
                    mover
                } else {
                    opponent
                };
                let when = distance.map(|count| format!(" in {}", moves(count)));
                format!("proven: {winner} wins{}", when.unwrap_or_default())
            }
            Grounds::Expected(score) => format!("proven best: {mover} scores {score} on average"),
            Grounds::Guess(depth) => format!("a guess: looked {} ahead", moves((*depth).into())),
        };
        format!("{} ({grounds})", self.choice)
    }
}

pub(super) struct Conversation<'a, W> {
    game: &'a mut dyn Match,
    person: Player,
    dice: Pcg64,
    typing: Lines,
    out: &'a mut W,
    /// How many moves had been made before each of the person's.
    turns: Vec<usize>,
}

impl<'a, W: Write> Conversation<'a, W> {
    pub(super) fn new(
        game: &'a mut dyn Match,
        person: Player,
        dice: Pcg64,
        out: &'a mut W,
    ) -> Self {
        Self {
            game,
            person,
            dice,
            typing: Lines::new(io::stdin()),
            out,
            turns: Vec::new(),
        }
    }

    /// Plays the match out. `rules` has any sentences that should follow the greeting.
    pub(super) fn run(mut self, rules: &str) -> Result<(), Failure> {
        writeln!(
            self.out,
            "You play {}.{rules}",
            self.sides_from(self.person)[0]
        )?;
        if io::stdin().is_terminal() {
            writeln!(self.out, "\nType a move, or hint, undo or quit.")?;
        }
        loop {
            writeln!(self.out, "\n{}\n", self.game)?;
            self.out.flush()?;
            match self.game.mover() {
                Mover::Nobody(score) => return Ok(self.announce(score)?),
                Mover::Chance(probabilities) => self.roll(&probabilities)?,
                Mover::Player(player) if player != self.person => {
                    let advice = self.game.advise()?;
                    let explained = advice.explain(self.sides_from(player));
                    writeln!(self.out, "The computer plays {explained}.")?;
                    self.game.play(&advice.choice);
                }
                Mover::Player(_) if self.ask()? => {}
                Mover::Player(_) => {
                    return Ok(writeln!(self.out, "\nThe game is left unfinished.")?);
                }
            }
        }
    }

    /// The names of `player` and of the opponent.
    fn sides_from(&self, player: Player) -> [&'static str; 2] {
        let mut sides = self.game.sides();
        sides.rotate_left(usize::from(player == Player::Second));
        sides
    }

    fn announce(&mut self, score_of_first: Rational) -> io::Result<()> {
        let score = match self.person {
            Player::First => score_of_first,
            Player::Second => -score_of_first,
        };
        match score.cmp(&Rational::default()) {
            Ordering::Equal => writeln!(self.out, "It is a draw."),
            Ordering::Greater => writeln!(self.out, "You win, with a score of {score}."),
            Ordering::Less => writeln!(self.out, "The computer wins, with a score of {}.", -score),
        }
    }

    fn roll(&mut self, probabilities: &[f64]) -> io::Result<()> {
        // Uniform from 0 up to 1, with all the bits that an `f64` has.
        let mut rest = (self.dice.next_u64() >> 11) as f64 / (1_u64 << 53) as f64;
        let mut picked = String::new();
        // If rounding leaves something over, the last possible outcome takes it.
        for (choice, &probability) in self.game.choices().zip(probabilities) {
            if probability > 0.0 && rest >= 0.0 {
                (picked, rest) = (choice, rest - probability);
            }
        }
        self.game.play(&picked);
        writeln!(self.out, "Chance picks {picked}.")
    }

    /// Asks until the person makes a move or takes one back, and returns false if they leave.
    fn ask(&mut self) -> Result<bool, Failure> {
        let moves_made = self.game.moves_made();
        loop {
            self.prompt()?;
            let Some(typed) = self.typing.next().about(Input::Standard)? else {
                return Ok(false);
            };
            match typed.to_ascii_lowercase().as_str() {
                "" => {}
                _ if self.game.play(&typed) => {
                    self.turns.push(moves_made);
                    return Ok(true);
                }
                "q" | "quit" => return Ok(false),
                "hint" => {
                    let explained = self.game.advise()?.explain(self.sides_from(self.person));
                    writeln!(self.out, "Hint: {explained}.")?;
                }
                "undo" => match self.turns.pop() {
                    Some(earlier) => {
                        self.game.rewind(earlier);
                        writeln!(self.out, "Your last move is taken back.")?;
                        return Ok(true);
                    }
                    None => writeln!(self.out, "You have no move to take back.")?,
                },
                _ => writeln!(
                    self.out,
                    "\"{}\" is not a legal move. Try again, or type hint, undo or quit.",
                    Printable(format_args!("{typed:.20}"))
                )?,
            }
        }
    }

    fn prompt(&mut self) -> io::Result<()> {
        write!(self.out, "Your move ")?;
        for (before, choice) in iter::once('(')
            .chain(iter::repeat(' '))
            .zip(self.game.choices())
        {
            write!(self.out, "{before}{choice}")?;
        }
        write!(self.out, "): ")?;
        self.out.flush()
    }
}
