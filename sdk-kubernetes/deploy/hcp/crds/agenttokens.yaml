apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: agenttokens.app.terraform.io
spec:
  group: app.terraform.io
  scope: Namespaced
  names: {kind: AgentToken, listKind: AgentTokenList, plural: agenttokens, singular: agenttoken}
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
          description: Tokens in an agent pool that something else owns.
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [organization, token, agentPool, agentTokens, secretName]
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
                agentTokens:
                  type: array
                  items:
                    type: object
                    required: [name]
                    properties:
                      name: {type: string}
                      # The server sets these. They are here so that the controller can refuse them by name.
                      id: {type: string}
                      createdAt: {type: integer}
                      lastUsedAt: {type: integer}
                secretName:
                  description: The Secret to create, with a key for each token.
                  type: string
                managementPolicy:
                  description: With owner, the pool's other tokens are revoked.
                  type: string
                  enum: [merge, owner]
                deletionPolicy:
                  description: With destroy, deleting this object revokes its tokens.
                  type: string
                  enum: [retain, destroy]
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
                agentTokens:
                  type: array
                  items:
                    type: object
                    required: [name]
                    properties:
                      name: {type: string}
                      id: {type: string}
                      createdAt: {type: integer}
                      lastUsedAt: {type: integer}
