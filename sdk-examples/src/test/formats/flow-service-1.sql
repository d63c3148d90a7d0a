CREATE TABLE waybill_requests (
  id VARCHAR(64) PRIMARY KEY, promise VARCHAR(253) NOT NULL, namespace VARCHAR(253) NOT NULL,
  name VARCHAR(253) NOT NULL, request TEXT NOT NULL, deleting BOOLEAN NOT NULL, approved_plan VARCHAR(100),
  revision VARCHAR(36) NOT NULL, fresh BOOLEAN NOT NULL, active BOOLEAN NOT NULL, status TEXT NOT NULL,
  progress TEXT);
CREATE INDEX waybill_requests_fresh ON waybill_requests (promise, fresh);
CREATE TABLE waybill_terms (
  promise VARCHAR(253) PRIMARY KEY, holder VARCHAR(36) NOT NULL, wakes BIGINT NOT NULL);
CREATE TABLE waybill_tasks (
  task_name VARCHAR(300) NOT NULL, task_instance VARCHAR(100) NOT NULL, task_data BYTEA,
  execution_time TIMESTAMP WITH TIME ZONE NOT NULL, picked BOOLEAN NOT NULL, picked_by VARCHAR(300),
  last_success TIMESTAMP WITH TIME ZONE, last_failure TIMESTAMP WITH TIME ZONE, consecutive_failures INT,
  last_heartbeat TIMESTAMP WITH TIME ZONE, version BIGINT NOT NULL, priority SMALLINT,
  PRIMARY KEY (task_name, task_instance));
CREATE TABLE waybill_schema (version INT PRIMARY KEY);
INSERT INTO waybill_schema VALUES (1);
INSERT INTO waybill_requests VALUES (
  '1cee50619d860c7c4baf7184750f024463d536ccfd1b545f978c783eddd1072e', 'database', 'shop', 'a',
  '{"metadata":{"namespace":"shop","name":"a"},"spec":{"team":"mobile","size":"small","password":"a-key"}}',
  FALSE, NULL, '0b0f6d0e-5a53-4c0c-9d5e-2f1f4b7c9a10', FALSE, TRUE,
  '{"version":1,"phase":"committing","message":"The change is accepted.","placements":[],"commits":[],"outputs":{}}',
  '{"version":1,"owner":"database/shop/a","intent":"f7fbbda7a26e5b8f7e2080ceb7360194abdf24abb4bfb49626618eb1bb305040","ticket":"5c8c8628-2862-424b-ac0b-5675d63cb880","stage":"COMMIT","since":null,"trace":{},"rendered":{"configure":{"files":{"database__configure__shop__a.module.tf.json":"ewogICJtb2R1bGUiOiB7CiAgICAiZGF0YWJhc2VfX2NvbmZpZ3VyZV9fc2hvcF9fYSI6IHsKICAgICAgInNvdXJjZSI6ICIuLi9tb2R1bGVzL2RhdGFiYXNlIiwKICAgICAgInNpemUiOiAic21hbGwiCiAgICB9CiAgfSwKICAib3V0cHV0IjogewogICAgImRhdGFiYXNlX19jb25maWd1cmVfX3Nob3BfX2FfX2hvc3QiOiB7CiAgICAgICJ2YWx1ZSI6ICIke21vZHVsZS5kYXRhYmFzZV9fY29uZmlndXJlX19zaG9wX19hLmhvc3R9IgogICAgfQogIH0KfQo="},"selectors":[{"directory":".","labels":{"workspace":"mobile"}}]}},"filesDigest":"5df2e8d0dc8802588da1b3fd04ddc917d4172d7f57ff9c0f639ea550cbded2f2","changesStore":true,"bases":{"configure":"4f53cda18c2baa0c0354bb5f9a3ecbe5ed12ab4d8e11ba873c2f11161202b945"},"roots":[{"store":"branch main of https://git.example.com/state.git","destination":"mobile","directory":"mobile","files":["database__configure__shop__a.module.tf.json"],"addresses":["module.database__configure__shop__a","output.database__configure__shop__a__host"],"outputs":["database__configure__shop__a__host"],"secrets":{},"involvesSecrets":false,"existed":false,"leaving":false,"changesFiles":true,"rerun":false,"commits":[],"checkpoint":null}],"placements":[{"destination":"mobile","directory":"mobile","files":["mobile/database__configure__shop__a.module.tf.json"],"commit":null}],"commits":[],"url":"http://127.0.0.1:35265/app/acme/workspaces/mobile/runs/run-Eos7yXPJNAGo8fNc","held":null,"approved":[],"filesOnly":false}');
