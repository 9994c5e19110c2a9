(* A back end's path from "declare_field" to a call and an access. For

|  TYPE Alarm = RECORD armed: BITS 1 FOR BOOLEAN; level: BITS 11 FOR [-1024 .. 1023]; limit: REAL END;
|  <* EXTERNAL *> PROCEDURE escalate (alarm: Alarm): Alarm;

   it prints a module whose function "next_level" returns "escalate(alarm).level". *)

UNSAFE MODULE Main;

IMPORT Abilayout AS A, Ctypes, IO, M3toC, Process, Stdio;

VAR
  context : A.Context := NIL;
  error   : A.Error := NIL;
  ir      : A.Text := NIL;
  fields  : ARRAY [0 .. 2] OF A.ExplicitField;
  declared: INTEGER := 0;

PROCEDURE Check (status: A.Status) =
  BEGIN
    IF status # A.STATUS_OK THEN
      IO.Put(M3toC.CopyStoT(A.error_get_message(error)) & "\n", Stdio.stderr);
      Process.Exit(1);
    END;
  END Check;

PROCEDURE S (literal: TEXT): Ctypes.const_char_star =
  BEGIN
    RETURN M3toC.FlatTtoS(literal);
  END S;

(* Prints and frees what a call left in "ir". *)
PROCEDURE Print (status: A.Status) =
  BEGIN
    Check(status);
    IO.Put(M3toC.CopyStoT(A.text_get_data(ir)));
    A.text_free(ir);
  END Print;

PROCEDURE DeclareField (name: TEXT; offset, size: INTEGER; held: A.Type) =
  BEGIN
    fields[declared] := A.ExplicitField{name := S(name), field_type := held,
                                        offset_bits := VAL(offset, LONGINT), size_bits := VAL(size, LONGINT)};
    INC(declared);
  END DeclareField;

PROCEDURE DeclareAlarm (): A.Type =
  VAR
    alarm: A.Type := A.TYPE_NONE;
    spec := A.ExplicitRecord{size_bytes := 8L, align_bytes := 4L};
  BEGIN
    DeclareField("armed", 0, 1, A.TYPE_BOOL);
    DeclareField("level", 1, 11, A.TYPE_SHORT);
    DeclareField("limit", 32, 32, A.TYPE_FLOAT);
    Check(A.record_declare(context, A.KIND_STRUCT, S("Alarm"), alarm, error));
    Check(A.record_define_explicit(context, alarm, spec, ADR(fields[0]), declared, error));
    RETURN alarm;
  END DeclareAlarm;

PROCEDURE DefineNextLevel (alarm: A.Type) =
  VAR
    fragment: A.Fragment := NIL;
    plan    : A.CallPlan := NIL;
    level   : A.Operand := A.INDEX_NONE;
    argument := A.Address{};
    result   := A.Address{};
    site     := A.CallSite{argument_count := 1};
    (* The front end's accesses name no field: they give an offset and a size. *)
    place := A.Place{root_type := alarm, offset_bits := 1L, size_bits := 11L};
  BEGIN
    site.arguments := ADR(argument);
    site.returned := ADR(result);
    Check(A.type_make_function(context, alarm, ADR(alarm), 1, 0, A.CONVENTION_C, site.function_type, error));
    Check(A.fragment_new(NIL, fragment, error));
    Check(A.fragment_add_input(fragment, S("@escalate"), site.callee, error));
    Check(A.fragment_add_input(fragment, S("%alarm"), argument.pointer, error));
    Check(A.emit_call(context, fragment, site, error));
    Check(A.emit_load(context, fragment, place, result, NIL, 0, level, error));

    Check(A.call_plan_new(context, site.function_type, NIL, 0, plan, error));
    Print(A.call_plan_get_declaration(plan, S("escalate"), ir, error));
    IO.Put("\ndefine signext i16 @next_level(ptr %alarm) ");
    Print(A.context_write_setting(context, A.SETTING_DEFINITION_ATTRIBUTES, NIL, ir, error));
    IO.Put(" {\n");
    Print(A.fragment_write(fragment, A.SECTION_ALLOCAS, ir, error));
    Print(A.fragment_write(fragment, A.SECTION_BODY, ir, error));
    IO.Put("  ret ");
    Print(A.fragment_write_operand(fragment, level, 1, ir, error));
    IO.Put("\n}\n");
    Print(A.fragment_write(fragment, A.SECTION_INTRINSICS, ir, error));
    A.call_plan_free(plan);
    A.fragment_free(fragment);
  END DefineNextLevel;

VAR
  options := A.TargetOptions{};
  record: A.Type := A.TYPE_NONE;

BEGIN
  Check(A.context_new(NIL, options, context, error));
  record := DeclareAlarm();
  Print(A.context_write_llvm(context, ir, error));
  DefineNextLevel(record);
  A.context_free(context);
END Main.
