<stores><store id="1"><city>Ulm</city><opened>2024-01-31</opened></store></stores>
