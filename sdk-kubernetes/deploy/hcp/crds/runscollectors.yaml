apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: runscollectors.app.terraform.io
spec:
  group: app.terraform.io
  scope: Namespaced
  names: {kind: RunsCollector, listKind: RunsCollectorList, plural: runscollectors, singular: runscollector}
  versions:
    - name: v1alpha2
      served: true
      storage: true
      subresources: {status: {}}
      additionalPrinterColumns:
        - {name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status'}
        - {name: Reason, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].reason'}
        - {name: Pool ID, type: string, jsonPath: .status.agentPool.id}
        - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
      schema:
        openAPIV3Schema:
          description: Publishes an agent pool's unfinished runs as metrics.
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [organization, token, agentPool]
              properties:
                organization: {type: string}
                token:
                  description: The API token, in a Secret of this namespace.
                  type: object
                  required: [secretKeyRef]
                  properties:
                    secretKeyRef:
                      type: object
                      required: [name, key]
                      properties:
                        name: {type: string}
                        key: {type: string}
                        optional: {type: boolean}
                agentPool:
                  description: By id or by name.
                  type: object
                  properties: {id: {type: string}, name: {type: string}}
            status:
              description: Other fields are kept, so that nothing is lost in a move from HashiCorp's operator.
              type: object
              x-kubernetes-preserve-unknown-fields: true
              properties:
                observedGeneration: {type: integer}
                conditions:
                  type: array
                  items:
                    type: object
                    required: [type, status]
                    properties:
                      type: {type: string}
                      status: {type: string}
                      reason: {type: string}
                      message: {type: string}
                      observedGeneration: {type: integer}
                      lastTransitionTime: {type: string, format: date-time}
                agentPool: {type: object, properties: {id: {type: string}, name: {type: string}}}
