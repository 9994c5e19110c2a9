UNSAFE MODULE AblRuntime;

IMPORT Abilayout AS Raw, Abl, Cstdlib, Ctypes, M3toC, Text, Thread, WeakRef, Word;

TYPE
  Loan = REF RECORD handle: Handle; next: Loan END;
  Block = REF RECORD memory: ADDRESS; next: Block END;
  NamedLength = REF RECORD name: TEXT; count: CARDINAL; next: NamedLength END;

REVEAL
  Call = PublicCall BRANDED "AblRuntime.Call" OBJECT
    loans  : Loan := NIL;
    blocks : Block := NIL;
    lengths: NamedLength := NIL;
  END;

  Handle = BRANDED "AblRuntime.Handle" OBJECT
    raw     : ADDRESS := NIL;
    free    : FreeProc := NIL;
    madeFrom: Loan := NIL;
  END;

CONST AllOnes = 16_FFFFFFFF;

VAR library := NEW(MUTEX);

PROCEDURE Begin (): Call =
  VAR call := NEW(Call);
  BEGIN
    Thread.Acquire(library);
    RETURN call;
  END Begin;

PROCEDURE End (call: Call) =
  BEGIN
    Thread.Release(library);
    WHILE call.blocks # NIL DO
      Cstdlib.free(call.blocks.memory);
      call.blocks := call.blocks.next;
    END;
  END End;

PROCEDURE Fail (status: Abl.Status; message: TEXT) RAISES {Abl.Error} =
  BEGIN
    RAISE Abl.Error(NEW(Abl.Failure, status := status, message := message, position := Abl.Position{}));
  END Fail;

PROCEDURE Check (call: Call; status: Raw.Status) RAISES {Abl.Error} =
  BEGIN
    IF status # Raw.STATUS_OK THEN RAISE Abl.Error(TakeFailure(call.error)) END;
  END Check;

PROCEDURE Lend (call: Call; handle: Handle): ADDRESS =
  BEGIN
    IF handle = NIL THEN RETURN NIL END;
    call.loans := NEW(Loan, handle := handle, next := call.loans);
    RETURN handle.raw;
  END Lend;

PROCEDURE Adopt (call: Call; handle: Handle; raw: ADDRESS; free: FreeProc): Handle =
  BEGIN
    IF raw = NIL THEN RETURN NIL END;
    handle.raw := raw;
    handle.free := free;
    handle.madeFrom := call.loans;
    EVAL WeakRef.FromRef(handle, CleanUp);
    RETURN handle;
  END Adopt;

PROCEDURE CleanUp (<* UNUSED *> READONLY weak: WeakRef.T; dead: REFANY) =
  VAR handle: Handle := dead;
  BEGIN
    LOCK library DO
      handle.free(handle.raw);
      handle.raw := NIL;
      handle.madeFrom := NIL;
    END;
  END CleanUp;

PROCEDURE Allocate (call: Call; count, size: CARDINAL): ADDRESS RAISES {Abl.Error} =
  BEGIN
    IF count = 0 THEN RETURN NIL END;
    call.blocks := NEW(Block, memory := NIL, next := call.blocks);
    call.blocks.memory := Cstdlib.calloc(count, size);
    IF call.blocks.memory = NIL THEN Fail(Abl.Status.Limit, "there is no memory for a copy of an argument") END;
    RETURN call.blocks.memory;
  END Allocate;

PROCEDURE InPlace (READONLY bytes: ARRAY OF CHAR): ADDRESS =
  BEGIN
    IF NUMBER(bytes) = 0 THEN RETURN NIL END;
    RETURN ADR(bytes[0]);
  END InPlace;

PROCEDURE SharedLength (call: Call; name: TEXT; count: CARDINAL): CARDINAL RAISES {Abl.Error} =
  VAR other := call.lengths;
  BEGIN
    WHILE other # NIL DO
      IF Text.Equal(other.name, name) AND other.count # count THEN
        Fail(Abl.Status.Invalid, "the arrays that share `" & name & "` differ in length");
      END;
      other := other.next;
    END;
    call.lengths := NEW(NamedLength, name := name, count := count, next := call.lengths);
    RETURN count;
  END SharedLength;

PROCEDURE Bytes (call: Call; text: TEXT): ADDRESS RAISES {Abl.Error} =
  VAR
    first     : ADDRESS;
    characters: REF ARRAY OF WIDECHAR;
  BEGIN
    IF text = NIL THEN RETURN NIL END;
    characters := NEW(REF ARRAY OF WIDECHAR, Text.Length(text));
    Text.SetWideChars(characters^, text);
    first := Allocate(call, NUMBER(characters^) + 1, BYTESIZE(CHAR));
    FOR i := 0 TO LAST(characters^) DO
      IF ORD(characters[i]) > ORD(LAST(CHAR)) THEN
        Fail(Abl.Status.Invalid, "a text has a wide character: give its bytes in UTF-8");
      END;
      LOOPHOLE(first + i * ADRSIZE(CHAR), UNTRACED REF CHAR)^ := VAL(ORD(characters[i]), CHAR);
    END;
    RETURN first;
  END Bytes;

PROCEDURE String (call: Call; text: TEXT): ADDRESS RAISES {Abl.Error} =
  VAR first := Bytes(call, text);
  BEGIN
    IF text # NIL AND Text.FindChar(text, '\000') >= 0 THEN Fail(Abl.Status.Invalid, "a name has a NUL in it") END;
    RETURN first;
  END String;

PROCEDURE Length (text: TEXT): CARDINAL =
  BEGIN
    IF text = NIL THEN RETURN 0 END;
    RETURN Text.Length(text);
  END Length;

PROCEDURE ToText (string: Ctypes.const_char_star): TEXT =
  BEGIN
    IF string = NIL THEN RETURN NIL END;
    RETURN M3toC.CopyStoT(string);
  END ToText;

PROCEDURE TakeText (raw: Raw.Text): TEXT =
  BEGIN
    IF raw = NIL THEN RETURN NIL END;
    TRY RETURN ToText(Raw.text_get_data(raw)) FINALLY Raw.text_free(raw) END;
  END TakeText;

PROCEDURE TakeFailure (raw: Raw.Error): Abl.Failure =
  VAR
    status  := Raw.error_get_status(raw);
    at      := Raw.Position{};
    failure := NEW(Abl.Failure, status := Abl.Status.Unsupported, message := ToText(Raw.error_get_message(raw)));
  BEGIN
    (* A later library may have more statuses. *)
    IF status <= ORD(LAST(Abl.Status)) THEN failure.status := VAL(status, Abl.Status) END;
    EVAL Raw.error_get_position(raw, at);
    failure.position := Abl.Position{line := at.line, column := at.column, file_name := ToText(at.file_name),
                                     excerpt := ToText(at.excerpt)};
    Raw.error_free(raw);
    RETURN failure;
  END TakeFailure;

PROCEDURE Narrow (number: INTEGER): Ctypes.unsigned_int RAISES {Abl.Error} =
  BEGIN
    IF number = -1 THEN RETURN AllOnes END;
    IF Word.GT(number, AllOnes) THEN Fail(Abl.Status.OutOfRange, "a number is negative, or has more than 32 bits") END;
    RETURN number;
  END Narrow;

PROCEDURE Widen (number: Ctypes.unsigned_int): INTEGER =
  BEGIN
    IF number = AllOnes THEN RETURN -1 END;
    RETURN number;
  END Widen;

PROCEDURE Find (READONLY codes: ARRAY OF INTEGER; code: Ctypes.unsigned_int): CARDINAL RAISES {Abl.Error} =
  VAR index := 0;
  BEGIN
    WHILE index < NUMBER(codes) AND codes[index] # Widen(code) DO INC(index) END;
    IF index = NUMBER(codes) THEN Fail(Abl.Status.Unsupported, "the library gave a constant that this interface lacks") END;
    RETURN index;
  END Find;

BEGIN
END AblRuntime.
