{ bindings/modula3/example in Pascal, call for call. It prints a module whose function `next_level` returns
  `escalate(alarm).level`. }
program Alarm;

{$mode objfpc}

uses Abilayout;

var
  context: abl_context = nil;
  error: abl_error = nil;
  ir: abl_text = nil;
  fields: array[0..2] of abl_explicit_field;
  declared: Integer = 0;

procedure Check(status: abl_status);
begin
  if status <> ABL_STATUS_OK then begin
    WriteLn(StdErr, abl_error_get_message(error));
    Halt(1);
  end;
end;

{ What the defaults of a Modula-3 record do. }
procedure Prepare(out item; size: SizeUInt);
begin
  FillChar(item, size, 0);
  UInt64(item) := size;
end;

{ Prints and frees what a call left in `ir`. }
procedure Print(status: abl_status);
begin
  Check(status);
  Write(abl_text_get_data(ir));
  abl_text_free(ir);
end;

procedure DeclareField(name: PChar; offset, size: Integer; held: abl_type);
begin
  Prepare(fields[declared], SizeOf(abl_explicit_field));
  fields[declared].name := name;
  fields[declared].field_type := held;
  fields[declared].offset_bits := offset;
  fields[declared].size_bits := size;
  Inc(declared);
end;

function DeclareAlarm: abl_type;
var
  spec: abl_explicit_record;
begin
  Result := ABL_TYPE_NONE;
  Prepare(spec, SizeOf(spec));
  spec.size_bytes := 8;
  spec.align_bytes := 4;
  DeclareField('armed', 0, 1, ABL_TYPE_BOOL);
  DeclareField('level', 1, 11, ABL_TYPE_SHORT);
  DeclareField('limit', 32, 32, ABL_TYPE_FLOAT);
  Check(abl_record_declare(context, ABL_KIND_STRUCT, 'Alarm', Result, error));
  Check(abl_record_define_explicit(context, Result, spec, @fields[0], declared, error));
end;

procedure DefineNextLevel(alarm: abl_type);
var
  fragment: abl_fragment = nil;
  plan: abl_call_plan = nil;
  level: abl_operand = ABL_INDEX_NONE;
  argument, returned: abl_address;
  site: abl_call_site;
  place: abl_place;
begin
  Prepare(argument, SizeOf(argument));
  Prepare(returned, SizeOf(returned));
  Prepare(site, SizeOf(site));
  Prepare(place, SizeOf(place));
  site.arguments := @argument;
  site.argument_count := 1;
  site.returned := @returned;
  place.root_type := alarm;
  place.offset_bits := 1;
  place.size_bits := 11;
  Check(abl_type_make_function(context, alarm, @alarm, 1, 0, ABL_CONVENTION_C, site.function_type, error));
  Check(abl_fragment_new(nil, fragment, error));
  Check(abl_fragment_add_input(fragment, '@escalate', site.callee, error));
  Check(abl_fragment_add_input(fragment, '%alarm', argument.pointer, error));
  Check(abl_emit_call(context, fragment, site, error));
  Check(abl_emit_load(context, fragment, place, returned, nil, 0, level, error));

  Check(abl_call_plan_new(context, site.function_type, nil, 0, plan, error));
  Print(abl_call_plan_get_declaration(plan, 'escalate', ir, error));
  Write(LineEnding, 'define signext i16 @next_level(ptr %alarm) ');
  Print(abl_context_write_setting(context, ABL_SETTING_DEFINITION_ATTRIBUTES, nil, ir, error));
  WriteLn(' {');
  Print(abl_fragment_write(fragment, ABL_SECTION_ALLOCAS, ir, error));
  Print(abl_fragment_write(fragment, ABL_SECTION_BODY, ir, error));
  Write('  ret ');
  Print(abl_fragment_write_operand(fragment, level, 1, ir, error));
  WriteLn(LineEnding, '}');
  Print(abl_fragment_write(fragment, ABL_SECTION_INTRINSICS, ir, error));
  abl_call_plan_free(plan);
  abl_fragment_free(fragment);
end;

var
  options: abl_target_options;
  described: abl_type;

begin
  Prepare(options, SizeOf(options));
  Check(abl_context_new(nil, options, context, error));
  described := DeclareAlarm;
  Print(abl_context_write_llvm(context, ir, error));
  DefineNextLevel(described);
  abl_context_free(context);
end.
