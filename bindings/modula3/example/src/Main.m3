(* A back end's path from "declare_field" to a call and an access. For

|  TYPE Level = [-1024 .. 1023];
|  TYPE Alarm = RECORD armed: BITS 1 FOR BOOLEAN; level: BITS 11 FOR Level; limit: REAL END;
|  <* EXTERNAL *> PROCEDURE escalate (alarm: Alarm): Alarm;
|  PROCEDURE next_level (alarm: Alarm): Level = BEGIN RETURN escalate(alarm).level END next_level;

   it prints an LLVM module for the triple that is its argument, or for the host. The module can be linked with C. *)

MODULE Main;

IMPORT Abl, Fmt, IO, Params, Process, Stdio, Text, TextIntTbl;

(* What the front end's "declare_field" says, with the type that the back end chose for the field's. *)
PROCEDURE Field (name: TEXT; offset, size: INTEGER; held: Abl.Type): Abl.ExplicitField =
  BEGIN
    RETURN Abl.ExplicitField{name := name, field_type := held, offset_bits := VAL(offset, LONGINT),
                             size_bits := VAL(size, LONGINT)};
  END Field;

(* "declare_record" gives a size and no alignment, so the library infers one. *)
PROCEDURE DeclareAlarm (context: Abl.Context): Abl.Type RAISES {Abl.Error} =
  BEGIN
    RETURN Abl.RecordMakeExplicit(context, Abl.Kind.Struct, "Alarm", Abl.ExplicitRecord{size_bytes := 8L},
                                  ARRAY OF Abl.ExplicitField{Field("armed", 0, 1, Abl.TypeBool),
                                                             Field("level", 1, 11, Abl.TypeShort),
                                                             Field("limit", 32, 32, Abl.TypeFloat)});
  END DeclareAlarm;

(* The names that a plan's definition head gives to its IR arguments. *)
PROCEDURE Arguments (plan: Abl.CallPlan; body: Abl.Fragment): REF ARRAY OF Abl.Operand RAISES {Abl.Error} =
  VAR arguments := NEW(REF ARRAY OF Abl.Operand, Abl.CallPlanGetInfo(plan).llvm_argument_count);
  BEGIN
    FOR i := 0 TO LAST(arguments^) DO arguments[i] := Abl.FragmentAddInput(body, "%a" & Fmt.Int(i)) END;
    RETURN arguments;
  END Arguments;

VAR printed := NEW(TextIntTbl.Default).init();

(* A module must have each type's definition and each declaration once. *)
PROCEDURE PutNewLines (lines: TEXT) =
  VAR start, stop := 0;
  BEGIN
    WHILE start < Text.Length(lines) DO
      stop := Text.FindChar(lines, '\n', start) + 1;
      WITH line = Text.Sub(lines, start, stop - start) DO
        IF NOT printed.put(line, 0) THEN IO.Put(line) END;
      END;
      start := stop;
    END;
  END PutNewLines;

PROCEDURE Compile (context: Abl.Context) RAISES {Abl.Error} =
  VAR
    alarm      := DeclareAlarm(context);
    escalate   := Abl.TypeMakeFunction(context, alarm, ARRAY OF Abl.Type{alarm});
    nextLevel  := Abl.TypeMakeFunction(context, Abl.TypeShort, ARRAY OF Abl.Type{alarm});
    plan       := Abl.CallPlanNew(context, nextLevel);
    body       := Abl.FragmentNew();
    arguments  := Arguments(plan, body);
    parameters := NEW(REF ARRAY OF Abl.Operand, 1);
    escalated  := NEW(REF Abl.Operand);
    (* The front end's accesses name no field: they give an offset and a size. *)
    level := Abl.Place{root_type := alarm, offset_bits := 1L, size_bits := 11L};
  BEGIN
    Abl.EmitPrologueValues(context, body, nextLevel, arguments^, parameters^);
    Abl.EmitCall(context, body, Abl.CallSite{function_type := escalate, callee := Abl.FragmentAddInput(body, "@escalate"),
                                             argument_values := parameters, returned_value := escalated});
    Abl.EmitReturnValue(context, body, nextLevel, arguments^, Abl.EmitExtract(context, body, level, escalated^));

    PutNewLines(Abl.ContextWriteLlvm(context));
    PutNewLines(Abl.TypeWriteCallTypes(context, escalate));
    PutNewLines(Abl.TypeWriteCallTypes(context, nextLevel));
    IO.Put(Abl.CallPlanGetDeclaration(Abl.CallPlanNew(context, escalate), "escalate") & "\n");
    IO.Put("define " & Abl.CallPlanGetDefinitionHead(plan, "next_level") & " {\n");
    IO.Put(Abl.FragmentWrite(body, Abl.Section.Allocas));
    IO.Put(Abl.FragmentWrite(body, Abl.Section.Body) & "}\n");
    PutNewLines(Abl.FragmentWrite(body, Abl.Section.Intrinsics));
  END Compile;

VAR triple: TEXT := NIL;

BEGIN
  IF Params.Count > 1 THEN triple := Params.Get(1) END;
  TRY
    Compile(Abl.ContextNew(triple));
  EXCEPT
  | Abl.Error (failure) =>
      IO.Put("error: " & failure.message & "\n", Stdio.stderr);
      Process.Exit(1);
  END;
END Main.
