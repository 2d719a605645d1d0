//! Answers an interaction in time, whatever becomes of the request.

use std::panic::AssertUnwindSafe;
use std::time::Duration;

use reqwest::Method;
use serde::Serialize;
use serenity::all::{ApplicationId, InteractionId};
use serenity::futures::FutureExt;
use serenity::futures::future::BoxFuture;
use tokio::time::timeout;

use super::render::{Body, modal};
use super::rest::{Failure, Rest};
use crate::referee::{Answer, Denied, Edit};
use crate::view::message::{File, Message, Reply};

/// Discord allows three seconds, and the deferral itself has to travel.
const DEFER_AFTER: Duration = Duration::from_secs(1);
/// Leaves time for a second try.
const CALLBACK_TIMEOUT: Duration = Duration::from_millis(1_500);
/// More than this might not upload in time.
const QUICK_UPLOAD: usize = 64 * 1024;

pub const FAULT: &str = "Something went wrong on my side, and it is in my log. Games are saved move by move, so \
    `/help` shows where yours stands.";

/// Discord's interaction callback types.
mod kind {
    pub const MESSAGE: u8 = 4;
    pub const DEFER_MESSAGE: u8 = 5;
    pub const DEFER_UPDATE: u8 = 6;
    pub const UPDATE: u8 = 7;
    pub const FORM: u8 = 9;
}

#[derive(Clone, Copy, PartialEq)]
pub enum Trigger {
    Command,
    /// A click on a public message.
    Board,
    /// A click on one of our private answers, which the next answer replaces.
    PrivateMenu,
}

pub struct Interaction<'a> {
    pub rest: &'a Rest,
    pub application: ApplicationId,
    pub id: InteractionId,
    pub token: &'a str,
    pub trigger: Trigger,
}

impl Interaction<'_> {
    pub async fn answer(&self, work: BoxFuture<'_, Answer>) {
        let mut work = AssertUnwindSafe(work)
            .catch_unwind()
            .map(|done| done.unwrap_or_else(|_| Err(Denied::saying(FAULT))));
        let sent = match timeout(DEFER_AFTER, &mut work).await {
            Ok(Ok(Reply::Private(message))) if upload_size(&message) > QUICK_UPLOAD => {
                self.answer_late(async { Ok(Reply::Private(message)) }.boxed()).await
            }
            Ok(answer) => self.answer_now(answer).await,
            Err(_) => self.answer_late(work.boxed()).await,
        };
        if let Err(failure) = sent {
            tracing::warn!(%failure, "an answer was not delivered");
        }
    }

    async fn answer_now(&self, answer: Answer) -> Result<(), Failure> {
        match (answer, self.trigger) {
            (Ok(Reply::Form(form)), _) => self.callback(kind::FORM, modal(&form), &[]).await,
            (Ok(Reply::Public(message)), _) => {
                self.callback(kind::MESSAGE, Body::of(&message), &message.files).await
            }
            (Ok(Reply::Receipt(_)), Trigger::Board) => {
                self.callback(kind::UPDATE, Body::editing(Edit::RemoveButtons), &[]).await
            }
            (Ok(Reply::Private(message) | Reply::Receipt(message)), Trigger::PrivateMenu) => {
                self.callback(kind::UPDATE, Body::of(&message), &message.files).await
            }
            (Ok(Reply::Private(message) | Reply::Receipt(message)), _) => self.tell(&message).await,
            (Err(Denied(message)), _) => self.tell(&message).await,
        }
    }

    async fn tell(&self, message: &Message) -> Result<(), Failure> {
        self.callback(kind::MESSAGE, Body::of(message).private(), &message.files).await
    }

    /// The work goes on while the deferral is sent, as it may be holding its channel's queue.
    async fn answer_late(&self, work: BoxFuture<'_, Answer>) -> Result<(), Failure> {
        let deferral = match self.trigger {
            Trigger::PrivateMenu => self.callback(kind::DEFER_UPDATE, serde_json::json!({}), &[]),
            _ => self.callback(
                kind::DEFER_MESSAGE,
                serde_json::json!({ "flags": serenity::all::MessageFlags::EPHEMERAL }),
                &[],
            ),
        };
        let (deferred, answer) = tokio::join!(deferral, work);
        deferred?;
        let original = "/messages/@original";
        match answer {
            Ok(Reply::Private(message) | Reply::Receipt(message)) => {
                self.webhook(Method::PATCH, original, &message).await
            }
            Err(Denied(message)) => self.webhook(Method::PATCH, original, &message).await,
            // A deferral is private for good, and cannot turn into a form.
            Ok(Reply::Public(message)) => {
                self.webhook(Method::PATCH, original, &Message::text("Here it is.")).await?;
                self.webhook(Method::POST, "", &message).await
            }
            Ok(Reply::Form(_)) => {
                self.webhook(
                    Method::PATCH,
                    original,
                    &Message::text("I was too slow to open the form. Please try again."),
                )
                .await
            }
        }
    }

    async fn callback(
        &self,
        kind: u8,
        data: impl Serialize + Sync,
        files: &[File],
    ) -> Result<(), Failure> {
        #[derive(Serialize)]
        struct Callback<Data> {
            r#type: u8,
            data: Data,
        }
        let path = format!("/interactions/{}/{}/callback", self.id, self.token);
        let body = Callback { r#type: kind, data };
        match self
            .rest
            .insist(|| {
                self.rest.request(Method::POST, &path, &body, files).timeout(CALLBACK_TIMEOUT)
            })
            .await
        {
            // "Already acknowledged": an earlier try arrived after all.
            Ok(_) | Err(Failure::Refused { code: 40060, .. }) => Ok(()),
            Err(failure) => Err(failure),
        }
    }

    async fn webhook(&self, method: Method, tail: &str, message: &Message) -> Result<(), Failure> {
        let (path, body) =
            (format!("/webhooks/{}/{}{tail}", self.application, self.token), Body::of(message));
        self.rest
            .insist(|| self.rest.request(method.clone(), &path, &body, &message.files))
            .await
            .map(drop)
    }
}

fn upload_size(message: &Message) -> usize {
    message.files.iter().map(|file| file.bytes.len()).sum()
}
