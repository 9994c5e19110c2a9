(* Uses each kind of parameter of the safe interface. It prints "ok" if all its assertions hold. *)

MODULE Main;

IMPORT Abl, IO, RTCollector, Text, Thread, WeakRef;

<* FATAL Abl.Error *>

CONST Source = "struct s { int a : 3; double b; char v[4]; }; struct big { long a[9]; }; struct big f(struct s, ...);";

PROCEDURE NewContext (): Abl.Context =
  VAR context := Abl.ContextNew("x86_64-linux-gnu", Abl.TargetOptions{compiler := Abl.Compiler.Clang});
  BEGIN
    Abl.ContextParseC(context, Source);
    RETURN context;
  END NewContext;

PROCEDURE Failure (action: PROCEDURE () RAISES {Abl.Error}): Abl.Failure =
  BEGIN
    TRY action() EXCEPT Abl.Error (failure) => RETURN failure END;
    RETURN NIL;
  END Failure;

PROCEDURE CheckErrors (context: Abl.Context) =
  PROCEDURE Syntax () RAISES {Abl.Error} = BEGIN Abl.ContextParseC(context, "\nstruct ;", "bad.h") END Syntax;
  PROCEDURE Nil () RAISES {Abl.Error} = BEGIN EVAL Abl.TypeFind(NIL, "s") END Nil;
  PROCEDURE Forged () RAISES {Abl.Error} = BEGIN EVAL Abl.TypeFind(NEW(Abl.Context), "s") END Forged;
  PROCEDURE Nul () RAISES {Abl.Error} = BEGIN EVAL Abl.TypeFind(context, "s\000t") END Nul;
  PROCEDURE Wide () RAISES {Abl.Error} = BEGIN EVAL Abl.TypeFind(context, W"\x0173") END Wide;
  PROCEDURE Negative () RAISES {Abl.Error} = BEGIN EVAL Abl.ContextGetRecord(context, -2) END Negative;
  PROCEDURE Uneven () RAISES {Abl.Error} =
    BEGIN
      Abl.EmitCall(context, Abl.FragmentNew(), Abl.CallSite{arguments := NEW(REF ARRAY OF Abl.Address, 2),
                                                            argument_values := NEW(REF ARRAY OF Abl.Operand, 0)});
    END Uneven;
  VAR at := Failure(Syntax).position;
  BEGIN
    <* ASSERT at.line = 2 AND at.column = 8 AND Text.Equal(at.file_name, "bad.h") *>
    <* ASSERT Failure(Nil).status = Abl.Status.Invalid AND Failure(Forged).status = Abl.Status.Invalid *>
    <* ASSERT Failure(Nul).status = Abl.Status.Invalid AND Failure(Wide).status = Abl.Status.Invalid *>
    <* ASSERT Failure(Negative).status = Abl.Status.OutOfRange *>
    <* ASSERT Text.Equal(Failure(Uneven).message, "the arrays that share `argument_count` differ in length") *>
    Abl.ContextParseC(context, "#pragma pack(3)\n");
    <* ASSERT Abl.ContextGetWarning(context, 0).position.line = 1 AND Abl.TargetReadC("") = NIL *>
  END CheckErrors;

PROCEDURE CheckRecords (context: Abl.Context) =
  VAR
    s      := Abl.TypeFind(context, "s");
    object := ARRAY [0 .. 23] OF CHAR{'\000', ..};
    field    : Abl.FieldInfo;
    place    : Abl.PlaceInfo;
    plan     : Abl.Access;
    gep      : ARRAY [0 .. 2] OF LONGINT;
    order    : ARRAY [0 .. 2] OF INTEGER;
    bytes    : ARRAY [0 .. 3] OF CHAR;
    low, high: LONGINT;
  BEGIN
    <* ASSERT Abl.TypeGetInfo(context, s).kind = Abl.Kind.Struct AND Abl.TypeGetInfo(context, s).inner_type = Abl.TypeNone *>
    Abl.RecordGetField(context, s, 0, field, plan);
    <* ASSERT Text.Equal(field.name, "a") AND field.flags = Abl.FieldFlags{Abl.FieldFlag.BitField} AND plan.is_signed *>
    Abl.AccessWriteInteger(plan, object, -3L, -1L);
    Abl.AccessReadInteger(plan, object, low, high);
    <* ASSERT object[0] = '\005' AND low = -3L AND high = -1L *>

    Abl.PlaceFind(context, Abl.Place{root_type := s, path := "v[3]"}, place, plan, gep);
    <* ASSERT place.offset_bits = 19L * 8L AND gep[2] = 3L *>
    Abl.RecordGetField(context, s, 2, field, plan);
    Abl.AccessWriteBytes(plan, object, ARRAY OF CHAR{'w', 'x', 'y', 'z'});
    Abl.AccessReadBytes(plan, object, bytes);
    <* ASSERT object[19] = 'z' AND Text.Equal(Text.FromChars(bytes), "wxyz") *>

    s := Abl.RecordMake(context, Abl.Kind.Struct, NIL, Abl.RecordSpec{flags := Abl.RecordFlags{Abl.RecordFlag.Packed}},
                        ARRAY OF Abl.FieldSpec{Abl.FieldSpec{name := "c", field_type := Abl.TypeChar},
                                               Abl.FieldSpec{name := "i", field_type := Abl.TypeInt}});
    <* ASSERT Abl.RecordGetInfo(context, s).size_bytes = 5L *>

    Abl.RecordReorder(context, Abl.TypeFind(context, "s"), order, gep, low);
    <* ASSERT order[0] + order[1] + order[2] = 3 AND low = 16L *>
  END CheckRecords;

PROCEDURE CheckCalls (context: Abl.Context) =
  VAR
    f         := Abl.FunctionFind(context, "f").function_type;
    fragment  := Abl.FragmentNew();
    site      := Abl.CallSite{function_type := f, arguments := NEW(REF ARRAY OF Abl.Address, 1), returned := NEW(REF Abl.Address)};
    attribute : Abl.CallAttribute;
    name      : TEXT;
    held      : Abl.LlvmType;
  BEGIN
    Abl.CallPlanGetAttribute(Abl.CallPlanNew(context, f, ARRAY OF Abl.Type{Abl.TypeFloat}), 0, attribute, name, held);
    <* ASSERT Text.Equal(name, "sret") AND Text.Equal(Abl.LlvmTypeGetSpelling(held), "%struct.big") *>
    <* ASSERT Text.Equal(Abl.PlacementGetLocation(Abl.PlacementNew(context, f), 0, 0).register_name, "rdi") *>
    site.callee := Abl.FragmentAddInput(fragment, "@f");
    site.arguments[0].pointer := Abl.FragmentAddInput(fragment, "%s");
    Abl.EmitCall(context, fragment, site);
    <* ASSERT site.returned.align_bytes = 8L AND Abl.FragmentGetOperation(fragment, 0).opcode = Abl.Op.Alloca *>
    <* ASSERT Abl.ContextWriteGlue(context, ARRAY OF TEXT{"f"}, Abl.GlueFlags{Abl.GlueFlag.Call}) # NIL *>
  END CheckCalls;

(* Makes 1000 contexts with a plan each, and counts those that survive a collection. The collector keeps whatever shares a
   page with something that a stack points to, so ballast spreads them over many pages. *)
PROCEDURE Survivors (keepPlans: BOOLEAN): CARDINAL =
  VAR
    plans    := NEW(REF ARRAY OF Abl.CallPlan, 1000);
    contexts := NEW(REF ARRAY OF WeakRef.T, NUMBER(plans^));
    count    := 0;
  BEGIN
    RTCollector.Disable();
    FOR i := 0 TO LAST(plans^) DO
      WITH context = NewContext(), plan = Abl.CallPlanNew(context, Abl.FunctionFind(context, "f").function_type) DO
        contexts[i] := WeakRef.FromRef(context);
        IF keepPlans THEN plans[i] := plan END;
      END;
      FOR ballast := 1 TO 10 DO EVAL NEW(REF ARRAY [1 .. 200] OF REFANY) END;
    END;
    RTCollector.Enable();
    FOR i := 1 TO 5 DO RTCollector.Collect(); Thread.Pause(0.1d0) END;
    FOR i := 0 TO LAST(plans^) DO
      INC(count, ORD(WeakRef.ToRef(contexts[i]) # NIL));
      <* ASSERT NOT keepPlans OR Abl.CallPlanGetInfo(plans[i]).is_variadic *>
    END;
    RETURN count;
  END Survivors;

BEGIN
  CheckErrors(NewContext());
  CheckRecords(NewContext());
  CheckCalls(NewContext());
  <* ASSERT Survivors(keepPlans := TRUE) = 1000 AND Survivors(keepPlans := FALSE) < 1000 *>
  IO.Put("ok\n");
END Main.
