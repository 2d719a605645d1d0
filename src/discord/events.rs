//! Everything from the gateway that is not a slash command.

use std::collections::HashSet;

use poise::FrameworkError;
use serenity::all::{
    ActionRowComponent, ComponentInteraction, ComponentInteractionDataKind, FullEvent,
    Interaction as Incoming, Message, MessageFlags, ModalInteraction, Ready,
};
use serenity::futures::FutureExt;

use super::answer::{FAULT, Interaction, Trigger};
use super::caller::{caller_of, channel_id, server_id};
use super::commands::answer_command;
use super::render::read_press;
use super::{Bot, Infallible};
use crate::referee::{Caller, Denied};
use crate::store::StoreError;
use crate::table::ServerId;

const OUTDATED: &str =
    "I do not know that one; it may be from another version of me. Reload Discord, or see `/help`.";

pub async fn on_event(bot: &Bot, event: &FullEvent) -> Result<(), Infallible> {
    let referee = &bot.referee;
    let handled = match event {
        FullEvent::InteractionCreate { interaction } => {
            match interaction {
                Incoming::Component(click) => on_click(bot, click).boxed().await,
                Incoming::Modal(form) => on_form(bot, form).boxed().await,
                _ => {}
            }
            Ok(())
        }
        FullEvent::Ready { data_about_bot } => on_ready(bot, data_about_bot).boxed().await,
        FullEvent::GuildCreate { guild, .. } => {
            referee.server_present(server_id(guild.id)).boxed().await
        }
        // An unavailable server is an outage, not a removal.
        FullEvent::GuildDelete { incomplete, .. } if !incomplete.unavailable => {
            referee.server_removed(server_id(incomplete.id)).boxed().await
        }
        FullEvent::ChannelDelete { channel, .. } => {
            referee.close_channel(channel_id(channel.id)).boxed().await
        }
        FullEvent::ThreadDelete { thread, .. } => {
            referee.close_channel(channel_id(thread.id)).boxed().await
        }
        _ => Ok(()),
    };
    if let Err(error) = handled {
        tracing::error!(event = event.snake_case_name(), %error, "an event could not be saved");
    }
    Ok(())
}

async fn on_ready(bot: &Bot, ready: &Ready) -> Result<(), StoreError> {
    let (shard, shards) = ready.shard.map_or((0, 1), |info| (info.id.0, info.total.max(1)));
    tracing::info!(shard, shards, servers = ready.guilds.len(), "connected as {}", ready.user.name);
    let joined: HashSet<ServerId> = ready.guilds.iter().map(|guild| server_id(guild.id)).collect();
    let is_ours =
        |server: ServerId| (server.0.cast_unsigned() >> 22) % u64::from(shards) == u64::from(shard);
    bot.referee.take_roll(|server| is_ours(server).then(|| joined.contains(&server))).await?;
    if shard == 0 { bot.referee.refresh_countdowns().await } else { Ok(()) }
}

fn trigger(clicked: Option<&Message>) -> Trigger {
    match clicked.map(|message| message.flags.unwrap_or_default()) {
        Some(flags) if flags.contains(MessageFlags::EPHEMERAL) => Trigger::PrivateMenu,
        Some(_) => Trigger::Board,
        None => Trigger::Command,
    }
}

async fn on_click(bot: &Bot, click: &ComponentInteraction) {
    let chosen = match &click.data.kind {
        ComponentInteractionDataKind::StringSelect { values } => values.first(),
        _ => None,
    };
    let (application, trigger) = (click.application_id, trigger(Some(&click.message)));
    let interaction =
        Interaction { rest: &bot.rest, application, id: click.id, token: &click.token, trigger };
    press(bot, interaction, caller_of!(click), chosen.unwrap_or(&click.data.custom_id), Vec::new())
        .await;
}

async fn on_form(bot: &Bot, form: &ModalInteraction) {
    let inputs = form.data.components.iter().flat_map(|row| &row.components);
    let values = inputs.filter_map(|input| match input {
        ActionRowComponent::InputText(text) => Some(text.value.clone().unwrap_or_default()),
        _ => None,
    });
    let (application, trigger) = (form.application_id, trigger(form.message.as_deref()));
    let interaction =
        Interaction { rest: &bot.rest, application, id: form.id, token: &form.token, trigger };
    press(bot, interaction, caller_of!(form), &form.data.custom_id, values.collect()).await;
}

async fn press(
    bot: &Bot,
    interaction: Interaction<'_>,
    caller: Caller,
    custom_id: &str,
    values: Vec<String>,
) {
    let work = match read_press(custom_id) {
        Some(press) => bot.referee.visit(caller).press(press, values).boxed(),
        None => async { Err(Denied::saying(OUTDATED)) }.boxed(),
    };
    interaction.answer(work).await;
}

/// poise's own handler would show raw errors, or say nothing at all.
pub async fn on_error(error: FrameworkError<'_, Bot, Infallible>) {
    let (bot, command, text) = match &error {
        FrameworkError::UnknownInteraction { framework, interaction, .. } => {
            (framework.user_data, *interaction, OUTDATED)
        }
        error => match (error.ctx(), error) {
            (Some(poise::Context::Application(ctx)), FrameworkError::CommandPanic { .. }) => {
                (ctx.data(), ctx.interaction, FAULT)
            }
            (Some(poise::Context::Application(ctx)), _) => (ctx.data(), ctx.interaction, OUTDATED),
            _ => return tracing::error!(%error, "poise reported an error"),
        },
    };
    tracing::warn!(command = command.data.name, "a command could not be run");
    if command.data.autocomplete().is_none() {
        answer_command(bot, command, async { Err(Denied::saying(text)) }.boxed()).await;
    }
}
