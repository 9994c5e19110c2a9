//! Compares two function types: their results and parameters, and how those cross a call.

use super::Interface;
use super::graph::{Findings, Graph};
use super::outcome::{Site, Value};
use super::passing;
use super::values::{Receiver, Setting};
use crate::abi::Placement;
use crate::context::Function;
use crate::lower::CallPlan;
use crate::types::{Signature, TypeId};

/// Whose code a function is.
#[derive(Clone, Copy)]
pub(super) enum Callee<'a> {
    /// The library's. The old side's declaration, if there is one, names the parameters.
    Library(Option<Function<'a>>),
    /// It is a callback, which either the library or its caller may provide.
    Unknown,
}

impl<'a> Graph<'a> {
    pub(super) fn signatures(&mut self, types: [TypeId; 2], callee: Callee<'_>, findings: &mut Findings) {
        let (declared, [of_result, of_parameter]) = match callee {
            Callee::Library(declared) => (declared, [Receiver::Caller, Receiver::Library]),
            Callee::Unknown => (None, [Receiver::Either; 2]),
        };
        let (whole, contexts) = (Site::default(), self.sides.map(|side| side.context));
        let signatures = [0, 1].map(|side| contexts[side].types().signature(types[side]).expect("both are functions"));
        findings.note(&whole, "parameters", signatures.map(|signature| Value::count(signature.parameters.len())));
        findings.note(&whole, "variadic", signatures.map(|signature| Value::Flag(signature.is_variadic)));
        let placements = self.placements(signatures);
        let is_unsettled = placements.is_some() && self.has_unsettled_values(signatures);
        let placements = placements.filter(|_| !is_unsettled);
        let plans = match placements {
            _ if is_unsettled => {
                let reason =
                    "passing is not compared: a binary does not record the options that choose its vector unit";
                findings.omissions.push(reason.to_owned());
                None
            }
            Some(_) => contexts[0]
                .call_plan(signatures[0])
                .and_then(|old| Ok([old, contexts[1].call_plan(signatures[1])?]))
                .ok(),
            None => self.plans(signatures, declared, findings),
        };
        let conventions = match &plans {
            Some(plans) => plans.each_ref().map(|plan| plan.convention.keyword()),
            None => signatures.map(|signature| signature.convention.name()),
        };
        findings.note(&whole, "convention", conventions.map(Value::text));
        for position in 0..=signatures[0].parameters.len().min(signatures[1].parameters.len()) {
            let index = position.checked_sub(1);
            let parameter_name = index.and_then(|index| declared?.parameter_name(index)).map(str::to_owned);
            let site = Site { position: Some(position), parameter_name, path: String::new() };
            let types = signatures.map(|signature| index.map_or(signature.result, |index| signature.parameters[index]));
            let receiver = if index.is_some() { of_parameter } else { of_result };
            self.sized_values(types, Setting::passed_to(receiver), &site, findings);
            // The library may use all the elements that it asks for.
            if let [Ok(old @ 1..), Ok(new @ 1..)] = [0, 1].map(|side| contexts[side].declared_length(types[side]))
                && old != new
            {
                let lengths = [old, new].map(|length| Some(Value::Number(length.into())));
                findings.push(&site, "length", lengths, new < old && receiver == Receiver::Library);
            }
            let words = match (&placements, &plans) {
                (Some(placements), _) => [0, 1].map(|side| {
                    let placement = &placements[side];
                    passing::locations(
                        contexts[side],
                        index.map_or(&placement.result, |index| &placement.arguments[index]),
                    )
                }),
                (_, Some(plans)) => [0, 1].map(|side| {
                    let plan = &plans[side];
                    passing::ir_values(contexts[side], index.map_or(&plan.result, |index| &plan.arguments()[index]))
                }),
                _ => [0, 1].map(|side| passing::by_type(contexts[side], types[side])),
            };
            findings.note(&site, "passing", words.map(Value::Text));
        }
        // Any other change to what the callee pops comes with one of a parameter or of the convention.
        if let Some(placements) =
            placements.filter(|both| both.iter().all(|placement| placement.returned_address.is_some()))
        {
            let popper = |placement: Placement| {
                if placement.callee_pops.is_zero() { "the caller pops" } else { "the callee pops" }
            };
            findings.note(&whole, "passing", placements.map(popper).map(Value::text));
        }
    }

    fn has_unsettled_values(&mut self, signatures: [Signature<'_>; 2]) -> bool {
        (0..2).any(|side| {
            let (Interface { context, exports }, known) = (self.sides[side], &mut self.value_kinds[side]);
            let mut values = signatures[side].parameters.iter().chain([&signatures[side].result]);
            exports.is_some_and(|it| values.any(|&ty| context.types().kinds_in(ty, known).meets(it.unsettled_values)))
        })
    }

    /// Both placements, if the two sides have the same registers.
    fn placements(&self, signatures: [Signature<'_>; 2]) -> Option<[Placement; 2]> {
        let [old, new] = self.sides.map(|side| side.context);
        let has_same_registers = old.target().triple.arch == new.target().triple.arch;
        has_same_registers.then(|| Some([old.placement(signatures[0]).ok()?, new.placement(signatures[1]).ok()?]))?
    }

    /// Both plans. Without them the types are still compared.
    fn plans(
        &self,
        signatures: [Signature<'_>; 2],
        declared: Option<Function<'_>>,
        findings: &mut Findings,
    ) -> Option<[CallPlan; 2]> {
        let plans = [0, 1].map(|side| self.sides[side].context.call_plan(signatures[side]));
        // What one binary's debug information leaves open is no sign of a change.
        let is_undescribed = |side: usize| {
            let (types, Signature { result, parameters, .. }) = (self.sides[side].context.types(), signatures[side]);
            let is_missing =
                |ty| self.sides[side].exports.is_some() && !types.is_void(ty) && types.try_layout(ty).is_none();
            parameters.iter().chain([&result]).any(|&ty| is_missing(ty) || types.check_passing_is_known(ty).is_err())
        };
        let reason = match plans {
            [Ok(old), Ok(new)] => return Some([old, new]),
            [Err(reason), Err(_)] => reason,
            [Err(reason), _] if is_undescribed(0) => reason,
            [_, Err(reason)] if is_undescribed(1) => reason,
            either => {
                let words =
                    either.map(|plan| plan.map_or_else(|error| format!("refused ({error})"), |_| "known".into()));
                findings.note(&Site::default(), "passing", words.map(Value::Text));
                return None;
            }
        };
        let subject = declared.map_or(String::new(), |function| format!("function `{}`: ", function.name()));
        findings.omissions.push(format!("passing is not compared: {subject}{}", reason.message()));
        None
    }
}
