(* What the generated module "Abl" needs in order to call C. *)

UNSAFE INTERFACE AblRuntime;

IMPORT Abilayout AS Raw, Abl, Ctypes;

(* One call of C, with the memory and the handles that must outlast it. "End" must follow "Begin", and between them no other
   thread is in the library: safe code may race, and C allows no reader of a handle beside a writer. *)
TYPE
  Call <: PublicCall;
  PublicCall = OBJECT error: Raw.Error := NIL END;

PROCEDURE Begin (): Call;
PROCEDURE End (call: Call);

(* Raises "call.error" unless "status" is success. *)
PROCEDURE Check (call: Call; status: Raw.Status) RAISES {Abl.Error};

TYPE
  Handle <: ROOT;
  FreeProc = PROCEDURE (raw: ADDRESS);

(* C's pointer, or NIL for NIL. The handle stays alive until the call ends. *)
PROCEDURE Lend (call: Call; handle: Handle): ADDRESS;

(* Makes the new "handle" the owner of "raw" and returns it, or returns NIL for NIL. It keeps alive each handle that was lent
   to the call, such as its context, and the collector frees it before those. *)
PROCEDURE Adopt (call: Call; handle: Handle; raw: ADDRESS; free: FreeProc): Handle;

(* Zeroed memory that lasts until the call ends, or NIL if "count" is 0. *)
PROCEDURE Allocate (call: Call; count, size: CARDINAL): ADDRESS RAISES {Abl.Error};

(* The first byte, or NIL if there is none. The collector moves nothing that a stack points to. *)
PROCEDURE InPlace (READONLY bytes: ARRAY OF CHAR): ADDRESS;

(* Returns "count", and raises if another array of this call has another under that name. *)
PROCEDURE SharedLength (call: Call; name: TEXT; count: CARDINAL): CARDINAL RAISES {Abl.Error};

(* A copy with a NUL after it, or NIL for NIL. "String" refuses a NUL inside, which would cut the text short. *)
PROCEDURE Bytes (call: Call; text: TEXT): ADDRESS RAISES {Abl.Error};
PROCEDURE String (call: Call; text: TEXT): ADDRESS RAISES {Abl.Error};
PROCEDURE Length (text: TEXT): CARDINAL;

(* These copy, and give NIL for NIL. Those that take also free. *)
PROCEDURE ToText (string: Ctypes.const_char_star): TEXT;
PROCEDURE TakeText (raw: Raw.Text): TEXT;
PROCEDURE TakeFailure (raw: Raw.Error): Abl.Failure;

(* To and from a "uint32_t", whose greatest value is -1 here. *)
PROCEDURE Narrow (number: INTEGER): Ctypes.unsigned_int RAISES {Abl.Error};
PROCEDURE Widen (number: Ctypes.unsigned_int): INTEGER;

(* The index of a constant. It raises for one that a later library has added. *)
PROCEDURE Find (READONLY codes: ARRAY OF INTEGER; code: Ctypes.unsigned_int): CARDINAL RAISES {Abl.Error};

END AblRuntime.
