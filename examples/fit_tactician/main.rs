//! Fits the race tactician's two networks from nothing, by actor-critic policy search:
//! `cargo run --release --example fit_tactician > weights.json`, to be moved over
//! `src/assets/race-tactician.json`. An argument sets the number of steps.
//!
//! The forecast learns to predict its own later verdicts, and in the end the winner. Tacticians try
//! attacks at random, the worthier the likelier, and learn to favour those that raised their chances.

mod fields;
mod learner;

use clothesline::basics::{Discard, Seat};
use clothesline::dice::Casual;
use clothesline::race::{Action, MAX_RUNNERS, Phase, Race, Refusal, Style};
use clothesline::sim::race::{
    AttackInputs, Forecast, Idea, Judgement, Plan, Planner, RunnerInputs, Scouting,
};
use fields::Entry;
use learner::Learner;

const STEPS: u32 = 2_000;
const FIELDS_A_STEP: u32 = 128;
const RACES_A_FIELD: u32 = 2;
const RATE: f32 = 0.01;
/// How much of a round's credit comes from what happened after the next forecast.
const HINDSIGHT: f32 = 0.6;
/// Rewards doubt between ideas, so that he keeps trying those he thinks poor.
const CURIOSITY: f32 = 0.04;

type Chances = [f32; MAX_RUNNERS];

/// What was thought and tried in one round.
struct Round {
    chances: Chances,
    inputs: [Option<RunnerInputs>; MAX_RUNNERS],
    trials: Vec<Trial>,
}

/// An idea that a contender had.
struct Trial {
    seat: Seat,
    inputs: AttackInputs,
    /// 1 if he took it, less the chance that he would.
    surprise: f32,
    /// How a higher worth would change his doubt (the entropy of the choice).
    doubt: f32,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let steps = std::env::args().nth(1).map_or(Ok(STEPS), |steps| steps.parse())?;
    let dice = &mut Casual::seeded(1);
    let (mut critic, runner) = Learner::new(size_of::<RunnerInputs>() / size_of::<f32>(), dice);
    let (mut actor, attack) = Learner::new(size_of::<AttackInputs>() / size_of::<f32>(), dice);
    let (mut judgement, mut wins) = (Judgement { runner, attack }, 0.0);
    for step in 1..=steps {
        let left = 1.0 - step as f32 / steps as f32;
        for _ in 0..FIELDS_A_STEP {
            let entry = fields::draw(dice);
            let scouting = Scouting::of(entry.field.iter(), &entry.shown);
            for _ in 0..RACES_A_FIELD {
                let (rounds, result) =
                    run(&entry, &scouting, &judgement, dice).expect("legal orders");
                wins += result[0];
                learn(&rounds, result, &judgement, [&mut critic, &mut actor], CURIOSITY * left);
            }
        }
        critic.step(&mut judgement.runner, RATE * left * 0.5);
        actor.step(&mut judgement.attack, RATE * left);
        if step % 500 == 0 {
            let races = (500 * FIELDS_A_STEP * RACES_A_FIELD) as f32;
            eprintln!("step {step}: seat 0 won {:.1}%", std::mem::take(&mut wins) * 100.0 / races);
        }
    }
    for network in [&mut judgement.runner, &mut judgement.attack] {
        learner::weights(network).for_each(|weight| *weight = (*weight * 1e3).round() / 1e3);
    }
    println!("{}", serde_json::to_string(&judgement)?.replace("],", "],\n"));
    Ok(())
}

/// Plays until somebody wins.
fn run(
    entry: &Entry,
    scouting: &Scouting,
    judgement: &Judgement,
    dice: &mut Casual,
) -> Result<(Vec<Round>, Chances), Refusal> {
    let mut race = Race::start(&entry.field, entry.options, dice, &mut Discard)?;
    let mut rounds = Vec::with_capacity(32);
    while race.phase() != Phase::Over && !race.winner_is_home() {
        if race.waiting().next().is_none() {
            race.apply(Action::Advance, dice, &mut Discard)?;
            continue;
        }
        let (forecast, mut trials) = (Forecast::of(&race, scouting, judgement), Vec::new());
        for seat in race.waiting() {
            let attacks = match entry.styles[seat.index()] {
                Style::Tactician => explore(&race, seat, &forecast, &mut trials, dice),
                style => style.simple_attack(&race, seat, dice).into_iter().collect(),
            };
            let orders = attacks.into_iter().map(|attack| Action::Declare { seat, attack });
            for action in orders.chain([Action::Ready { seat }]) {
                race.apply(action, dice, &mut Discard)?;
            }
        }
        race.apply(Action::Advance, dice, &mut Discard)?;
        while race.phase() == Phase::Defend {
            let action = race.waiting().next().map_or(Action::Advance, |seat| {
                let thinks = entry.styles[seat.index()] == Style::Tactician;
                let best = thinks.then(|| forecast.best_defence(&race, seat)).flatten();
                Action::Defend { seat, defence: best.unwrap_or(race.plain_defence(seat)) }
            });
            race.apply(action, dice, &mut Discard)?;
        }
        rounds.push(Round { chances: forecast.chances, inputs: forecast.inputs, trials });
    }
    let won = std::array::from_fn(|index| f32::from(race.place(Seat(index as u8)) == Some(1)));
    let winners = won.iter().sum::<f32>().max(1.0);
    Ok((rounds, won.map(|won| won / winners)))
}

/// Draws a contender's attacks by lot, each idea with odds of e^worth against running on.
fn explore(
    race: &Race,
    seat: Seat,
    forecast: &Forecast,
    trials: &mut Vec<Trial>,
    dice: &mut Casual,
) -> Plan {
    let mut planner = Planner::new(race, seat, forecast).expect("he is being waited for");
    if !planner.contends() {
        return planner.best_plan();
    }
    let (mut plan, mut ideas) = (Plan::new(), Vec::<Idea>::new());
    loop {
        ideas.clear();
        planner
            .each_idea(|idea| ideas.push(Idea { worth: idea.worth.clamp(-30.0, 30.0), ..*idea }));
        let sum = 1.0 + ideas.iter().map(|idea| idea.worth.exp()).sum::<f32>();
        let chance = |idea: &Idea| idea.worth.exp() / sum;
        let mean_worth: f32 = ideas.iter().map(|idea| chance(idea) * idea.worth).sum();
        let (mut lot, mut taken) = ((dice.next_seed() >> 40) as f32 / (1 << 24) as f32, None);
        for idea in &ideas {
            let (chance, is_taken) = (chance(idea), (0.0..chance(idea)).contains(&lot));
            lot -= chance;
            taken = taken.or(is_taken.then_some(idea.attack));
            let (surprise, doubt) =
                (f32::from(is_taken) - chance, chance * (mean_worth - idea.worth));
            let telling = idea.inputs.filter(|_| surprise.abs() > 1e-3);
            trials.extend(telling.map(|inputs| Trial { seat, inputs, surprise, doubt }));
        }
        let Some(attack) = taken else { return plan };
        planner.commit(attack);
        plan.push(attack);
    }
}

fn learn(
    rounds: &[Round],
    result: Chances,
    judgement: &Judgement,
    [critic, actor]: [&mut Learner; 2],
    curiosity: f32,
) {
    let mut outcome = result;
    for (index, round) in rounds.iter().enumerate().rev() {
        let gain: Chances = std::array::from_fn(|at| outcome[at] - round.chances[at]);
        // Neighbouring rounds teach the forecast much the same, so it is shown a third of them.
        for (inputs, gain) in
            round.inputs.iter().zip(gain).filter(|_| (index + rounds.len()).is_multiple_of(3))
        {
            inputs.inspect(|inputs| critic.nudge(&judgement.runner, inputs, gain));
        }
        for Trial { seat, inputs, surprise, doubt } in &round.trials {
            // Long shots and near certainties move less, and would otherwise teach nothing.
            let chance = round.chances[seat.index()];
            let stakes = (chance * (1.0 - chance) + 0.02).sqrt();
            let by = gain[seat.index()] / stakes * surprise + curiosity * doubt;
            actor.nudge(&judgement.attack, inputs, by);
        }
        outcome = std::array::from_fn(|at| round.chances[at] + HINDSIGHT * gain[at]);
    }
}
