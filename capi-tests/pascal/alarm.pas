{ bindings/modula3/example in Pascal, call for call. It prints a module whose function `next_level` returns
  `escalate(alarm).level`, for the triple that is its argument. }
program Alarm;

{$mode objfpc}{$longstrings on}

uses Abilayout, SysUtils;

var
  context: abl_context = nil;
  error: abl_error = nil;
  ir: abl_text = nil;
  printed: String = #10;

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

{ Copies and frees what a call left in `ir`. }
function Taken(status: abl_status): String;
begin
  Check(status);
  Result := abl_text_get_data(ir);
  abl_text_free(ir);
end;

procedure PutNewLines(lines: String);
var
  line: String;
begin
  for line in lines.Split([#10]) do
    if Pos(#10 + line + #10, printed) = 0 then begin
      printed := printed + line + #10;
      WriteLn(line);
    end;
end;

function Field(name: PChar; offset, size: Integer; held: abl_type): abl_explicit_field;
begin
  Prepare(Result, SizeOf(Result));
  Result.name := name;
  Result.field_type := held;
  Result.offset_bits := offset;
  Result.size_bits := size;
end;

function DeclareAlarm: abl_type;
var
  spec: abl_explicit_record;
  fields: array of abl_explicit_field;
begin
  Result := ABL_TYPE_NONE;
  Prepare(spec, SizeOf(spec));
  spec.size_bytes := 8;
  fields := [Field('armed', 0, 1, ABL_TYPE_BOOL), Field('level', 1, 11, ABL_TYPE_SHORT), Field('limit', 32, 32, ABL_TYPE_FLOAT)];
  Check(abl_record_make_explicit(context, ABL_KIND_STRUCT, 'Alarm', spec, Pointer(fields), Length(fields), Result, error));
end;

procedure Compile;
var
  alarm: abl_type;
  next_level: abl_type = ABL_TYPE_NONE;
  plan: abl_call_plan = nil;
  escalate_plan: abl_call_plan = nil;
  body: abl_fragment = nil;
  arguments: array of abl_operand = nil;
  extracted: abl_operand = ABL_INDEX_NONE;
  parameter, escalated: abl_operand;
  info: abl_call_info;
  site: abl_call_site;
  level: abl_place;
  i: Integer;
begin
  alarm := DeclareAlarm;
  Prepare(info, SizeOf(info));
  Prepare(site, SizeOf(site));
  Prepare(level, SizeOf(level));
  site.argument_values := @parameter;
  site.argument_count := 1;
  site.returned_value := @escalated;
  level.root_type := alarm;
  level.offset_bits := 1;
  level.size_bits := 11;
  Check(abl_type_make_function(context, alarm, @alarm, 1, 0, ABL_CONVENTION_C, site.function_type, error));
  Check(abl_type_make_function(context, ABL_TYPE_SHORT, @alarm, 1, 0, ABL_CONVENTION_C, next_level, error));
  Check(abl_call_plan_new(context, next_level, nil, 0, plan, error));
  Check(abl_fragment_new(nil, body, error));
  Check(abl_call_plan_get_info(plan, info, error));
  SetLength(arguments, info.llvm_argument_count);
  for i := 0 to High(arguments) do
    Check(abl_fragment_add_input(body, PChar('%a' + IntToStr(i)), arguments[i], error));

  Check(abl_emit_prologue_values(context, body, next_level, Pointer(arguments), Length(arguments), @parameter, 1, error));
  Check(abl_fragment_add_input(body, '@escalate', site.callee, error));
  Check(abl_emit_call(context, body, site, error));
  Check(abl_emit_extract(context, body, level, escalated, nil, 0, extracted, error));
  Check(abl_emit_return_value(context, body, next_level, Pointer(arguments), Length(arguments), extracted, error));

  PutNewLines(Taken(abl_context_write_llvm(context, ir, error)));
  PutNewLines(Taken(abl_type_write_call_types(context, site.function_type, nil, 0, ir, error)));
  PutNewLines(Taken(abl_type_write_call_types(context, next_level, nil, 0, ir, error)));
  Check(abl_call_plan_new(context, site.function_type, nil, 0, escalate_plan, error));
  WriteLn(Taken(abl_call_plan_get_declaration(escalate_plan, 'escalate', ir, error)));
  WriteLn('define ', Taken(abl_call_plan_get_definition_head(plan, 'next_level', ir, error)), ' {');
  Write(Taken(abl_fragment_write(body, ABL_SECTION_ALLOCAS, ir, error)));
  WriteLn(Taken(abl_fragment_write(body, ABL_SECTION_BODY, ir, error)), '}');
  PutNewLines(Taken(abl_fragment_write(body, ABL_SECTION_INTRINSICS, ir, error)));
  abl_call_plan_free(escalate_plan);
  abl_call_plan_free(plan);
  abl_fragment_free(body);
end;

var
  options: abl_target_options;

begin
  Prepare(options, SizeOf(options));
  Check(abl_context_new(PChar(ParamStr(1)), options, context, error));
  Compile;
  abl_context_free(context);
end.
