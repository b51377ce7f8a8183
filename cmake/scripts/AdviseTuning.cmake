# Says how to tune, unless the folder TUNINGS has a file for the card of the report in REPORT.
file(READ "${REPORT}" report)
string(JSON card GET "${report}" device name)
string(JSON arch GET "${report}" device arch)
file(GLOB tunings "${TUNINGS}/*.inc")
set(tuned "")
foreach(tuning IN LISTS tunings)
  file(READ "${tuning}" text)
  string(APPEND tuned "${text}")
endforeach()
string(FIND "${tuned}" ".card = \"${card}\"" place)
# The plans need sm_80.
if(place EQUAL -1 AND NOT arch MATCHES "^sm_[5-7][0-9]$")
  message("\n`auto` is not tuned for the ${card}, so it may miss a faster plan. To tune it, run:\n"
          "  cmake --build \"${BUILD}\" --config Release --target tune")
endif()
