waybill:
  tfe: {address: "${TFE_ADDRESS}", token: "${TFE_TOKEN}", organization: acme}
  store: {url: "${STORE_URL}", password: "${GIT_PASSWORD}"}
  destinations: destinations.yaml
  flows:
    database:
      module: ../modules/database
      selectors: {workspace: spec.team}
      inputs: {size: spec.size}
      outputs: [host]
