//! Discord's limits on messages, forms and suggestions. Lengths are in code points.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use serde_json::Value;

use super::message::{BUTTON, MENU, ROW, TEXT_FIELD, components, embed_texts};
use super::violation::Refusal;
use super::wire::{list, text};
use super::{Field, File, Message, Rule};

pub const FILE_BYTES: usize = 10 << 20;
const UPLOAD_BYTES: usize = 25 << 20;
const LINK_STYLE: u64 = 5;

pub type Verdict = Result<(), Refusal>;

impl Rule {
    pub(super) fn count(self, what: &str, count: usize, allowed: RangeInclusive<usize>) -> Verdict {
        if allowed.contains(&count) {
            return Ok(());
        }
        Err(self.refuse(format!("{what}: {count}, outside {allowed:?}")))
    }

    pub(super) fn length(self, what: &str, of: &Value, allowed: RangeInclusive<usize>) -> Verdict {
        if !of.is_null() && !of.is_string() {
            return Err(self.refuse(format!("{what} is not a string: {of}")));
        }
        self.count(what, text(of).chars().count(), allowed).map_err(|refusal| {
            let start: String = text(of).chars().take(40).collect();
            self.refuse(format!("length of {} ({start:?})", refusal.message))
        })
    }

    pub(super) fn distinct<'a>(self, mut values: impl Iterator<Item = &'a Value>) -> Verdict {
        let mut seen = HashSet::new();
        match values.find(|value| value.as_str().is_some_and(|value| !seen.insert(value))) {
            Some(value) => Err(self.refuse(format!("{value} appears twice"))),
            None => Ok(()),
        }
    }
}

/// The types in a request that makes or edits a message.
pub fn body(body: &Value) -> Verdict {
    Rule::Body.require(body.is_object(), "the message is not an object")?;
    Rule::Content.length("content", &body["content"], 0..=2000)?;
    for key in ["embeds", "components", "attachments"] {
        let is_list = body[key].is_null() || body[key].is_array();
        Rule::Body.require(is_list, "embeds, components and attachments are lists")?;
    }
    if !body["nonce"].is_number() {
        Rule::Nonce.length("nonce", &body["nonce"], 0..=25)?;
    }
    let (rule, allowed) = (Rule::AllowedMentions, &body["allowed_mentions"]);
    for kind in ["users", "roles"] {
        rule.count("allowed mentions", list(&allowed[kind]).len(), 0..=100)?;
        let parsed = list(&allowed["parse"]).iter().any(|parsed| parsed == kind);
        rule.require(!parsed || list(&allowed[kind]).is_empty(), "both parsed and listed")?;
    }
    Ok(())
}

/// A message as it would be once made or edited.
pub fn message(message: &Message) -> Verdict {
    let parts = message.embeds.len() + message.rows.len() + message.files.len();
    if parts == 0 && message.content.trim().is_empty() {
        let refusal = Refusal::new(400, 50006, "Cannot send an empty message");
        return Err(refusal.breaking(Rule::EmptyMessage));
    }
    embeds(&message.embeds)?;
    rows(&message.rows)?;
    files(&message.files)
}

fn embeds(embeds: &[Value]) -> Verdict {
    let rule = Rule::Embeds;
    rule.count("embeds", embeds.len(), 0..=10)?;
    for embed in embeds {
        rule.length("an embed's title", &embed["title"], 0..=256)?;
        rule.length("an embed's description", &embed["description"], 0..=4096)?;
        rule.length("an embed's author", &embed["author"]["name"], 0..=256)?;
        rule.length("an embed's footer", &embed["footer"]["text"], 0..=2048)?;
        rule.count("fields", list(&embed["fields"]).len(), 0..=25)?;
        for field in list(&embed["fields"]) {
            rule.length("a field's name", &field["name"], 1..=256)?;
            rule.length("a field's value", &field["value"], 1..=1024)?;
        }
        let pictured = embed["image"].is_object() || embed["thumbnail"].is_object();
        let worded = embed_texts(embed).any(|part| !part.trim().is_empty());
        rule.require(pictured || worded, "an empty embed")?;
    }
    let total = embeds.iter().flat_map(embed_texts).map(|part| part.chars().count()).sum();
    rule.count("characters in all embeds", total, 0..=6000)
}

fn rows(rows: &[Value]) -> Verdict {
    let rule = Rule::Components;
    rule.count("rows", rows.len(), 0..=5)?;
    for row in rows {
        rule.require(row["type"] == ROW, "a component outside an action row")?;
        match list(&row["components"]) {
            [only] if only["type"] == MENU => menu(only)?,
            buttons => {
                rule.count("buttons in a row", buttons.len(), 1..=5)?;
                buttons.iter().try_for_each(button)?;
            }
        }
    }
    Rule::CustomId.distinct(components(rows).map(|part| &part["custom_id"]))
}

fn button(button: &Value) -> Verdict {
    let rule = Rule::Components;
    rule.require(button["type"] == BUTTON, "a row holds buttons, or one menu of strings")?;
    let style = button["style"].as_u64().unwrap_or(0);
    rule.count("a button's style", style as usize, 1..=5)?;
    let shortest = usize::from(button["emoji"].is_null());
    rule.length("a button's label", &button["label"], shortest..=80)?;
    emoji(&button["emoji"])?;
    if style == LINK_STYLE {
        rule.require(button["custom_id"].is_null(), "a link button with a custom_id")?;
        return rule.length("a button's link", &button["url"], 1..=512);
    }
    custom_id(button)
}

fn menu(menu: &Value) -> Verdict {
    let (rule, options) = (Rule::Components, list(&menu["options"]));
    custom_id(menu)?;
    rule.length("a menu's placeholder", &menu["placeholder"], 0..=150)?;
    rule.count("a menu's options", options.len(), 1..=25)?;
    let [min, max] = ["min_values", "max_values"].map(|key| menu[key].as_u64().unwrap_or(1));
    rule.count("max_values", max as usize, min.max(1) as usize..=options.len())?;
    let chosen = options.iter().filter(|option| option["default"] == true).count();
    rule.count("options chosen by default", chosen, 0..=max as usize)?;
    for option in options {
        rule.length("an option's label", &option["label"], 1..=100)?;
        rule.length("an option's value", &option["value"], 1..=100)?;
        rule.length("an option's description", &option["description"], 0..=100)?;
        emoji(&option["emoji"])?;
    }
    rule.distinct(options.iter().map(|option| &option["value"]))
}

/// Catches `:names:` and plain letters. It does not know which symbols are emoji.
fn emoji(emoji: &Value) -> Verdict {
    let plausible = emoji.is_null() || !emoji["id"].is_null() || !text(&emoji["name"]).is_ascii();
    Rule::Components.require(plausible, "an emoji that is plain text")
}

fn custom_id(of: &Value) -> Verdict {
    Rule::CustomId.length("custom_id", &of["custom_id"], 1..=100)
}

fn files(files: &[File]) -> Verdict {
    Rule::Files.count("files", files.len(), 0..=10)?;
    let sizes = files.iter().map(|file| file.size);
    if sizes.clone().any(|size| size > FILE_BYTES) || sizes.sum::<usize>() > UPLOAD_BYTES {
        return Err(Refusal::new(413, 40005, "Request entity too large").breaking(Rule::Files));
    }
    (files.iter().filter_map(|file| file.alt_text.as_ref()))
        .try_for_each(|alt| Rule::Files.count("length of alt text", alt.chars().count(), 0..=1024))
}

pub fn form(form: &Value) -> Verdict {
    let (rule, rows) = (Rule::Form, list(&form["components"]));
    custom_id(form)?;
    rule.length("a form's title", &form["title"], 1..=45)?;
    rule.count("a form's fields", rows.len(), 1..=5)?;
    for row in rows {
        let fits = matches!(list(&row["components"]), [only] if only["type"] == TEXT_FIELD);
        rule.require(row["type"] == ROW && fits, "a form's row holds one text field")?;
    }
    for (raw, field) in components(rows).zip(Field::read_all(form)) {
        custom_id(raw)?;
        rule.length("a field's label", &raw["label"], 1..=45)?;
        rule.length("a field's placeholder", &raw["placeholder"], 0..=100)?;
        rule.count("max_length", field.max_length, field.min_length.max(1)..=4000)?;
        if !field.value.is_empty() {
            rule.length("a field's value", &raw["value"], field.min_length..=field.max_length)?;
        }
    }
    Rule::CustomId.distinct(components(rows).map(|field| &field["custom_id"]))
}

/// The choices of a command's option, or those that autocomplete suggests.
pub fn choices(rule: Rule, choices: &[Value]) -> Verdict {
    rule.count("choices", choices.len(), 0..=25)?;
    for choice in choices {
        rule.length("a choice's name", &choice["name"], 1..=100)?;
        if !choice["value"].is_number() {
            rule.length("a choice's value", &choice["value"], 1..=100)?;
        }
    }
    Ok(())
}
