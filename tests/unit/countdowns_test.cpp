#include <doctest/doctest.h>

#include <jevbridge/core/risk/countdowns.hpp>
#include <jevbridge/core/text/quantities.hpp>

using namespace jevbridge::core;

TEST_CASE("a clock that keeps time is no change") {
  CHECK(onlyTimePassed("Lamp, ends in 4:59", "Lamp, ends in 4:29", 30'000));
  CHECK(onlyTimePassed("Ends in 1:00:02", "Ends in 0:59:52", 10'000));
  CHECK(onlyTimePassed("Pay (4m 03s)", "Pay (3m 58s)", 5'000));
  CHECK(onlyTimePassed("Order 7, 9 seconds ago", "Order 7, 12 seconds ago", 3'000));
  CHECK(onlyTimePassed("08:15 to Bern, held for 0:59!", "08:15 to Bern, held for", 3'000));
}

TEST_CASE("any other number that moves is a change") {
  CHECK_FALSE(onlyTimePassed("Invoice 1042", "Invoice 1041", 1'000));
  CHECK_FALSE(onlyTimePassed("Invoice 1042", "Invoice", 1'000));
  CHECK_FALSE(onlyTimePassed("Slot 10:00", "Slot 10:30", 30'000));
  CHECK_FALSE(onlyTimePassed("Slot 10:30", "Slot 10:00", 3'000));
  CHECK_FALSE(onlyTimePassed("Rent for 1 hour", "Rent for 2 hour", 1'000));
  CHECK_FALSE(onlyTimePassed("2 seats, 0:59", "3 seats, 0:58", 1'000));
  CHECK_FALSE(onlyTimePassed("Lamp, 0:59", "Desk, 0:58", 1'000));
  CHECK_FALSE(onlyTimePassed("08:15 to Bern, held for 0:59", "09:15 to Bern, held for", 3'000));
}

TEST_CASE("a clock before a price is no amount") {
  CHECK(amountsIn("Ends in 0:59 $20") == std::vector<std::string>{"$20"});
  CHECK(amountsIn("Zone 1:20 €") == std::vector<std::string>{"20 €"});
}
