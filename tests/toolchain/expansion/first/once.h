#pragma once
@ once
