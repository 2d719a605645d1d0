/// Where the rules report what happened.
pub trait Sink<Event> {
    fn emit(&mut self, event: Event);
}

impl<Event> Sink<Event> for Vec<Event> {
    fn emit(&mut self, event: Event) {
        self.push(event);
    }
}

/// Lets a simulation run the live rules without paying for their events.
pub struct Discard;

impl<Event> Sink<Event> for Discard {
    #[inline(always)]
    fn emit(&mut self, _: Event) {}
}
